/** A bundle of its own, so that only a review pays for parsing these libraries. */
import { Octokit as Core } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";

export const Octokit = Core.plugin(paginateRest, retry, throttling);

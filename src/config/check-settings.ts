/** The settings that several checks have. */
import { CHANNELS } from "../model/channels";
import { listOf, oneOf, text } from "./settings";

export const LAYER_EDGE_KINDS = ["any", "imports", "calls"] as const;
export const MAX_GLOB_LENGTH = 1000;

export const globs = listOf(
  'a list of globs, such as ["vendor/**"]',
  text(undefined, `a glob of 1 to ${MAX_GLOB_LENGTH} characters`, (glob) => glob.length <= MAX_GLOB_LENGTH),
);
export const channels = listOf('a list of channels, such as ["callback"]', oneOf(CHANNELS, undefined));
export const edgeKind = oneOf(LAYER_EDGE_KINDS, "any");
export const runtimeOnly = oneOf(["warning", "error", "off"], "warning");

#!/usr/bin/env node
import { assetPath } from "../platform/assets";
import { runWithCodeCache } from "../platform/code-cache";
import { tuneForIndexing } from "../platform/v8-flags";

tuneForIndexing();
// Each command runs other functions, so each has a cache of its own.
const command = process.argv.slice(2).find((word) => /^[a-z]{2,12}$/.test(word)) ?? "help";
runWithCodeCache(assetPath("dist", "commands.js"), command);

/** The settings that several checks have. */
import { CHANNELS } from "../model/channels";
import { isQuickToMatch } from "./glob-cost";
import { listOf, oneOf, type Setting, text } from "./settings";

export const LAYER_EDGE_KINDS = ["any", "imports", "calls"] as const;
export const MAX_GLOB_LENGTH = 1000;

const shortGlob = text(
  undefined,
  `a glob of 1 to ${MAX_GLOB_LENGTH} characters`,
  (glob) => glob.length <= MAX_GLOB_LENGTH,
);
const quickGlob = text(
  undefined,
  "a simpler glob, with few wildcards in a name and none inside a repeat",
  isQuickToMatch,
);

const glob: Setting<string | undefined> = (value, path, report) =>
  quickGlob(shortGlob(value, path, report), path, report);
export const globs = listOf('a list of globs, such as ["vendor/**"]', glob);
export const channels = listOf('a list of channels, such as ["callback"]', oneOf(CHANNELS, undefined));
export const edgeKind = oneOf(LAYER_EDGE_KINDS, "any");
export const runtimeOnly = oneOf(["warning", "error", "off"], "warning");

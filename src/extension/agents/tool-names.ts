/** Language-model tools of all extensions share one namespace. */
export const TOOL_PREFIX = "callweave_";

/** Marks, in the manifest, a tool that may use the network. */
export const FETCHES_TAG = "callweave-fetches";

/** The context key that hides the language-model tools, since agents get the same ones from a server. */
export const TOOLS_ELSEWHERE = "callweave.toolsElsewhere";

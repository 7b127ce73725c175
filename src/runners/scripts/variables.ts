/** How the launcher, the tracer and a test's own child processes find each other. */
export const RUN_VARIABLE = "CALLWEAVE_RUN";
export const CONTEXT_VARIABLE = "CALLWEAVE_CONTEXT";
export const VERSION_VARIABLE = "CALLWEAVE_RUNNER_VERSION";
/** Not empty when none of the sources is an ES module as it stands. */
export const COMMONJS_VARIABLE = "CALLWEAVE_COMMONJS";

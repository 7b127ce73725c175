/** All that is added to a script stands between two marks, so the script as it was can always be had back. */

/** The space keeps a division before it from becoming a comment. */
export const OPEN = " /*<cw*/";
export const CLOSE = "/*cw>*/";
/** Every instrumented script has it. It is put together so that this file does not. */
export const LOADING = ["var __cwt", "__cw().load();"].join("=");
const MARKED = / \/\*<cw\*\/.*?\/\*cw>\*\//g;

export function isInstrumented(code: string): boolean {
  return code.includes(LOADING);
}

export function withoutProbes(code: string): string {
  return code.includes(OPEN) ? code.replace(MARKED, "") : code;
}

/** The code as it was, at the offsets that it has with the probes. */
export function withBlankProbes(code: string): string {
  return code.replace(MARKED, (probe) => " ".repeat(probe.length));
}

/**
 * Adds probes to JavaScript, after the project's own compilers have had it. They then see the source as it is, so type
 * checks, hoisted mocks, macros and istanbul's counts cannot change, and there is one syntax to know. Probes add no line,
 * and the source map is shifted to match. What the probes call is in `tracer/probes.ts`.
 */
import { createHash } from "node:crypto";
import { posix } from "node:path";
import { parse, type Program } from "acorn";
import { CLOSE, OPEN } from "./marks";
import { Positions } from "./positions";
import { ProbePlacer } from "./probe-placer";
import type { Instrumented, InstrumentRequest } from "./table";

/** Throws for code that is not JavaScript. */
export function instrument({ code, map, path, needsMap }: InstrumentRequest): Instrumented {
  const program = parseEither(code);
  const positions = new Positions(code, map, posix.basename(path));
  const placer = new ProbePlacer(code, positions, path);
  const insertions = placer
    .place(program)
    .flatMap(({ offset, text }) => (text ? { offset, text: OPEN + text + CLOSE } : []))
    .sort((a, b) => a.offset - b.offset);
  let [output, copied] = ["", 0];
  for (const { offset, text } of insertions) {
    output += code.slice(copied, offset) + text;
    copied = offset;
  }
  const table = JSON.stringify(placer.table).replace(/[\u2028\u2029]/g, " ");
  const key = createHash("sha1").update(table).digest("base64url");
  // A declaration, because in a cycle of imports a function can be called before its module has started.
  const binding = `var __cwf;function __cw(){return __cwf??=__callweave.file("${key}",__cw,${JSON.stringify(table)})}`;
  return {
    code: `${output}${code.slice(copied)}\n${OPEN}${binding}${CLOSE}\n`,
    map: (map ?? needsMap) ? positions.shiftedMap(insertions) : undefined,
    isModule: program.body.some(({ type }) => /^(Import|Export)/.test(type)),
  };
}

function parseEither(code: string): Program {
  const options = { ecmaVersion: "latest", preserveParens: true, allowReturnOutsideFunction: true } as const;
  try {
    return parse(code, { ...options, sourceType: "module" });
  } catch {
    return parse(code, { ...options, sourceType: "script" });
  }
}

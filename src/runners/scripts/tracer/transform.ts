/** Gives a script its probes, once for all the processes of a run. */
import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { isInstrumented } from "../instrument/marks";
import type { Instrumented, Script, SourceMap } from "../instrument/table";
import type { instrument } from "../instrument/trace-instrument.entry";
import { isSource, join, processName, projectPath, readFileSync, renameSync, runFolder, warn, writeFile } from "./run";

const INLINE_MAP = /\/\/# sourceMappingURL=data:application\/json;(?:charset=utf-8;)?base64,([\w+/=]+)\s*$/;
const { parse, stringify } = JSON;
let instrumenter: { instrument: typeof instrument } | undefined;

/** The root-relative path, if the file is one to trace. */
export function sourceAt(file: string): string | undefined {
  const path = projectPath(file);
  return path !== undefined && isSource(path) ? path : undefined;
}

/** The code without the map at its end, and that map. */
export function splitInlineMap(code: string): Script {
  const start = code.lastIndexOf("//# sourceMappingURL=data:");
  const encoded = start < 0 ? undefined : INLINE_MAP.exec(code.slice(start))?.[1];
  if (encoded === undefined) return { code };
  return { code: code.slice(0, start), map: parse(Buffer.from(encoded, "base64").toString()) as SourceMap };
}

export function withInlineMap({ code, map }: Script): string {
  if (!map) return code;
  return `${code}//# sourceMappingURL=data:application/json;base64,${Buffer.from(stringify(map)).toString("base64")}`;
}

/** The statement with which a module that has no probes says that it was loaded. */
export function wholeFileNote(path: string): string {
  return `\n;globalThis.__callweave?.whole(${stringify(path)});\n`;
}

/**
 * @param file An absolute path, for which `sourceAt` gave `path`.
 * @param script What the project's compilers made of it.
 */
export function withProbes(file: string, path: string, script: Script, needsMap: boolean): Instrumented {
  if (isInstrumented(script.code)) return { ...script, isModule: false };
  const map = script.map?.mappings ? script.map : undefined;
  try {
    const lineCount = (text: string): number => text.trimEnd().split("\n").length;
    const isEmpty = /^\s*(["']use strict["'];?\s*)?(export\s*\{\s*\};?\s*)?$/.test(script.code);
    if (!map && !script.map && !isEmpty && lineCount(script.code) !== lineCount(readFileSync(file, "utf8"))) {
      throw new Error("it was compiled without a source map");
    }
    if (!map && script.map && !isEmpty) return { ...script, code: script.code + wholeFileNote(path), isModule: false };
    instrumenter ??= createRequire(__filename)("./trace-instrument.js") as typeof instrumenter;
    return instrumenter!.instrument({ code: script.code, map, path, needsMap });
  } catch (error) {
    const cause = error instanceof SyntaxError ? "it could not be parsed" : (error as Error).message;
    warn(`${path} ran untraced, as ${cause}. Any change to it selects all the tests that import it.`);
    return { ...script, code: script.code + wholeFileNote(path), isModule: false };
  }
}

/** Keeps what `make` gives in the run's folder, and returns the file too. */
export function sharedFile(
  parts: readonly string[],
  suffix: string,
  make: () => string,
): { file: string; text: string } {
  const file = join(runFolder, createHash("sha1").update(parts.join("\0")).digest("hex") + suffix);
  try {
    return { file, text: readFileSync(file, "utf8") };
  } catch {
    const text = make();
    try {
      writeFile(file + processName, text, "w");
      renameSync(file + processName, file);
    } catch {
      // The run is over, or on Windows another process was first.
    }
    return { file, text };
  }
}

/** For code that carries its own map, if it has one. */
export function withProbesInline(file: string, path: string, code: string): { code: string; isModule: boolean } {
  if (isInstrumented(code)) return { code, isModule: false };
  const { text } = sharedFile([path, code], ".script", () => {
    // A map in the file itself leads to something else.
    const isAsWritten = code === readFileSync(file, "utf8");
    const probed = withProbes(file, path, isAsWritten ? { code } : splitInlineMap(code), false);
    return Number(probed.isModule) + withInlineMap(probed);
  });
  return { code: text.slice(1), isModule: text.startsWith("1") };
}

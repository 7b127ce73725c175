import { isUtf8 } from "node:buffer";
import { chmodSync, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { applyEdits, modify, type ParseError, parse as parseJson, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml, stringify } from "smol-toml";
import { isTable } from "../../config/settings";
import { CallweaveError, messageOf } from "../../model/errors";
import { writeAtomically } from "../../platform/atomic-write";
import { explainFileError } from "../../platform/file-errors";
import { pathWithin } from "../../platform/project-root";
import type { AgentSetup } from "./clients";

/**
 * Adds the server to the client's file, or updates it there, and says whether that changed anything. Other entries,
 * comments and what the user added to this entry stay. A file that cannot be understood is left alone.
 */
export function mergeAgentSetup(setup: AgentSetup): boolean {
  try {
    const exists = existsSync(setup.file);
    let nearest = setup.file;
    while (!existsSync(nearest)) nearest = dirname(nearest);
    const real = realpathSync.native(nearest);
    if (setup.root && pathWithin(setup.root, real) === undefined) throw new Error("a link leads out of the project");

    const bytes = exists ? readFileSync(real) : Buffer.alloc(0);
    if (!isUtf8(bytes)) throw new Error("it is not UTF-8");
    const [, bom, before] = /^(\uFEFF?)([^]*)$/.exec(bytes.toString("utf8")) as unknown as [string, string, string];
    const merge = setup.file.endsWith(".toml") ? mergeToml : mergeJson;
    const eol = before.includes("\r\n") ? "\r\n" : "\n";
    const after = before.trim() === "" ? setup.snippet : merge(before, setup, eol);
    if (after === before) return false;
    const mode = exists ? statSync(real).mode : undefined;
    writeAtomically(exists ? real : setup.file, bom + after);
    if (mode !== undefined) chmodSync(real, mode);
    return true;
  } catch (error) {
    const message = `${setup.file} was left as it is: ${explainFileError(error)}. Repair it, or add the set-up by hand.`;
    throw new CallweaveError("INVALID_CONFIG", message);
  }
}

/** The entry as it should be: the user's own keys and variables, with ours over them. */
function mergedEntry(
  whole: unknown,
  { keys: [servers, name], entry }: AgentSetup,
): { old?: unknown; merged: Record<string, unknown> } {
  const all = isTable(whole) ? (whole[servers] ?? {}) : undefined;
  if (!isTable(all)) throw new Error(`it has no object for "${servers}"`);
  const old = all[name];
  const merged = isTable(old) ? { ...old } : {};
  for (const [key, value] of Object.entries(entry)) {
    merged[key] = isTable(value) && isTable(merged[key]) ? { ...merged[key], ...value } : value;
  }
  return { old, merged };
}

function isSame(a: unknown, b: unknown): boolean {
  // The parsers make objects without a prototype, which a clone has again.
  return isDeepStrictEqual(structuredClone(a), structuredClone(b));
}

function mergeJson(text: string, setup: AgentSetup, eol: string): string {
  const errors: ParseError[] = [];
  const whole: unknown = parseJson(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    throw new Error(`line ${line} is not JSON (${printParseErrorCode(errors[0].error)})`);
  }
  const { old, merged } = mergedEntry(whole ?? {}, setup);
  if (isSame(old, merged)) return text;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { eol, insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  return applyEdits(text, modify(text, setup.keys, merged, { formattingOptions }));
}

/** No TOML library edits in place, so our tables are cut out of the text and the result is checked by parsing it. */
function mergeToml(text: string, setup: AgentSetup, eol: string): string {
  const [servers, name] = setup.keys;
  const parsed = (toml: string): Record<string, unknown> => {
    try {
      return parseToml(toml);
    } catch (error) {
      throw new Error(messageOf(error).split("\n")[0], { cause: error });
    }
  };
  const whole = parsed(text);
  const { old, merged } = mergedEntry(whole, setup);
  if (isSame(old, merged)) return text;

  const ownHeader = new RegExp(`^\\s*\\[\\s*${servers}\\s*\\.\\s*["']?${name}["']?\\s*[\\].]`);
  let isOwn = false;
  const others = text.split(eol).filter((line) => {
    if (/^\s*\[/.test(line)) isOwn = ownHeader.test(line);
    return !isOwn || /^\s*#/.test(line);
  });
  const own = stringify({ [servers]: { [name]: merged } });
  const result = [others.join(eol).trimEnd(), "", ...own.trim().split("\n"), ""].join(eol).trimStart();
  const expected = { ...whole, [servers]: { ...(whole[servers] as object), [name]: merged } };
  if (!isSame(parsed(result), expected)) throw new Error(`its ${servers} are not written as tables of their own`);
  return result;
}

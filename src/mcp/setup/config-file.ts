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

/** A table of the file, and a name in it. */
type Keys = [table: string, name: string];
type Settings = Record<string, unknown>;

interface Place {
  file: string;
  /** The folder that no link may lead out of. */
  root?: string;
}

const isToml = (file: string): boolean => file.endsWith(".toml");

/** A client's JSON or TOML. Undefined where it is missing or cannot be understood, which writing it will explain. */
export function readSettings(file: string): Settings | undefined {
  try {
    if (!statSync(file).isFile()) return undefined;
    return (isToml(file) ? tomlIn : jsonIn)(new TextDecoder().decode(readFileSync(file)));
  } catch {
    return undefined;
  }
}

/** A whole file that holds only this value. */
export function settingsText(file: string, [table, name]: Keys, value: unknown): string {
  const whole = { [table]: { [name]: value } };
  return `${(isToml(file) ? stringify(whole) : JSON.stringify(whole, undefined, 2)).trim()}\n`;
}

/** Sets one value, and says whether that changed anything. All else stays, comments included. */
export function setInFile(place: Place, keys: Keys, value: unknown): boolean {
  return editFile(place, (text, eol) => {
    if (text.trim() === "") return settingsText(place.file, keys, value);
    const whole = (isToml(place.file) ? tomlIn : jsonIn)(text);
    const table = whole[keys[0]] ?? {};
    if (!isTable(table)) throw new Error(`it has no object for "${keys[0]}"`);
    if (isSame(table[keys[1]], value)) return text;
    return (isToml(place.file) ? setInToml : setInJson)(text, keys, value, eol);
  });
}

/** Keeps the file's mode and byte order mark. If `edit` throws, the file is left alone and the user is told why. */
function editFile({ file, root }: Place, edit: (text: string, eol: string) => string): boolean {
  try {
    const exists = existsSync(file);
    let nearest = file;
    while (!existsSync(nearest)) nearest = dirname(nearest);
    const real = realpathSync.native(nearest);
    if (root && pathWithin(root, real) === undefined) throw new Error("a link leads out of the project");

    const bytes = exists ? readFileSync(real) : Buffer.alloc(0);
    if (!isUtf8(bytes)) throw new Error("it is not UTF-8");
    const [, bom, before] = /^(\uFEFF?)([^]*)$/.exec(bytes.toString("utf8")) as unknown as [string, string, string];
    const after = edit(before, before.includes("\r\n") ? "\r\n" : "\n");
    if (after === before) return false;
    const mode = exists ? statSync(real).mode : undefined;
    writeAtomically(exists ? real : file, bom + after);
    if (mode !== undefined) chmodSync(real, mode);
    return true;
  } catch (error) {
    const message = `${file} was left as it is: ${explainFileError(error)}. Repair it, or add the set-up by hand.`;
    throw new CallweaveError("INVALID_CONFIG", message);
  }
}

function isSame(a: unknown, b: unknown): boolean {
  // The parsers make objects without a prototype, which a clone has again.
  return isDeepStrictEqual(structuredClone(a), structuredClone(b));
}

function jsonIn(text: string): Settings {
  const errors: ParseError[] = [];
  const whole: unknown = parseJson(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    throw new Error(`line ${line} is not JSON (${printParseErrorCode(errors[0].error)})`);
  }
  if (!isTable(whole)) throw new Error("it holds no object");
  return whole;
}

function tomlIn(text: string): Settings {
  try {
    return parseToml(text);
  } catch (error) {
    throw new Error(messageOf(error).split("\n")[0], { cause: error });
  }
}

function setInJson(text: string, keys: Keys, value: unknown, eol: string): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { eol, insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  return applyEdits(text, modify(text, keys, value, { formattingOptions }));
}

/** No TOML library edits in place, so our tables are cut out of the text and the result is checked by parsing it. */
function setInToml(text: string, [table, name]: Keys, value: unknown, eol: string): string {
  const whole = tomlIn(text);
  const ownHeader = new RegExp(`^\\s*\\[\\s*${table}\\s*\\.\\s*["']?${name}["']?\\s*[\\].]`);
  let isOwn = false;
  const others = text.split(eol).filter((line) => {
    if (/^\s*\[/.test(line)) isOwn = ownHeader.test(line);
    return !isOwn || /^\s*#/.test(line);
  });
  const own = stringify({ [table]: { [name]: value } });
  const result = [others.join(eol).trimEnd(), "", ...own.trim().split("\n"), ""].join(eol).trimStart();
  const expected = { ...whole, [table]: { ...(whole[table] as object), [name]: value } };
  if (!isSame(tomlIn(result), expected)) throw new Error(`its ${table} are not written as tables of their own`);
  return result;
}

/**
 * rust-analyzer says what each name means. Which names are called, and where a function ends, is read from the tokens
 * alone, so that code in the arguments of a macro counts like any other. Its call hierarchy is not used, since the
 * index gives the same resolutions in one run.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parserFor } from "../../../src/languages/parsing/parser";
import type { SyntaxNode } from "../../../src/languages/support/syntax-tree";
import type { Call, CompilerReport, Definition, Place } from "../benchmark";
import { keyOf, type Position, type Resolutions } from "./lsif";

const OPENING = new Set(["(", "[", "{"]);
const CLOSING = new Set([")", "]", "}"]);

interface Declared extends Definition {
  token: SyntaxNode;
  /** The offset of its end. A method that a trait leaves to others has none. */
  bodyEnd?: number;
}

export async function reportOf(resolutions: Resolutions, folder: string): Promise<CompilerReport> {
  const { files, definitionOf } = resolutions;
  const parse = await parserFor("rust");
  const sources = files.map((file) => {
    const tokens = tokensOf(parse(readFileSync(join(folder, file), "utf8").replaceAll("\r\n", "\n")).root);
    const functions = functionsIn(tokens, file).filter(({ token }) => definitionOf(positionOf(token, file)));
    return { file, tokens, functions };
  });
  const declared = sources.flatMap(({ functions }) => functions);
  const byPosition = new Map(declared.map((each) => [keyOf(positionOf(each.token, each.file)), each]));
  const written = declared.filter(({ bodyEnd }) => bodyEnd !== undefined);

  const targetOf = (name: Position): Call["to"] => {
    const definition = definitionOf(name);
    if (!definition) return "unjudged";
    if (!files.includes(definition.file)) return "outside";
    const target = byPosition.get(keyOf(definition));
    return target?.bodyEnd === undefined ? "unjudged" : placeOf(target);
  };
  const calls = sources.flatMap(({ file, tokens, functions }) =>
    tokens.flatMap((token, at): Call[] => {
      const opening = argumentsAfter(tokens, at);
      if (opening === undefined) return [];
      const caller = functions.findLast((each) => each.token.start < token.start && token.start < (each.bodyEnd ?? 0));
      const { text: name, line } = token;
      const span: Call["span"] = [line, tokens[closingOf(tokens, opening)]!.line];
      return [{ from: { file, line: caller?.line ?? 0 }, to: targetOf(positionOf(token, file)), name, line, span }];
    }),
  );
  const functions = written.map(({ file, line, name, start, end }) => ({ file, line, name, start, end }));
  return { files, functions, calls, overrides: overridesAmong(written, resolutions) };
}

const placeOf = ({ file, line }: Place): Place => ({ file, line });
const positionOf = ({ line, column }: SyntaxNode, file: string): Position => ({ file, line, column });

function tokensOf(node: SyntaxNode, out: SyntaxNode[] = []): SyntaxNode[] {
  if (node.type.endsWith("comment")) return out;
  const children = node.type.endsWith("literal") ? [] : node.allChildren;
  if (children.length === 0) out.push(node);
  for (const child of children) tokensOf(child, out);
  return out;
}

function closingOf(tokens: SyntaxNode[], opening: number): number {
  for (let at = opening, depth = 0; at < tokens.length; at++) {
    depth += Number(OPENING.has(tokens[at]!.type)) - Number(CLOSING.has(tokens[at]!.type));
    if (depth === 0) return at;
  }
  return tokens.length - 1;
}

function functionsIn(tokens: SyntaxNode[], file: string): Declared[] {
  return tokens.flatMap((token, at) => {
    if (token.type !== "identifier" || tokens[at - 1]?.text !== "fn") return [];
    while (at < tokens.length - 1 && tokens[at]!.type !== "{" && tokens[at]!.type !== ";")
      at = OPENING.has(tokens[at]!.type) ? closingOf(tokens, at) : at + 1;
    const last = tokens[at]!.type === "{" ? tokens[closingOf(tokens, at)] : undefined;
    const { line, text: name } = token;
    return [{ file, line, name, start: line, end: last?.line ?? line, token, bodyEnd: last?.end }];
  });
}

/** Where the arguments open, if the token is a name in `name(…)` or `name::<…>(…)`. */
function argumentsAfter(tokens: SyntaxNode[], at: number): number | undefined {
  if (!/^\w+$/.test(tokens[at]!.text) || tokens[at - 1]?.text === "fn") return undefined;
  if (!tokens[at]!.type.endsWith("identifier") && !["::", "."].includes(tokens[at - 1]?.text ?? "")) return undefined;
  let next = at + 1;
  if (tokens[next]?.text === "::" && tokens[next + 1]?.text === "<") {
    let depth = 0;
    do {
      const text = tokens[++next]?.text ?? ">";
      if (/^(?:<+|>+)$/.test(text)) depth += text.startsWith("<") ? text.length : -text.length;
    } while (depth > 0);
    next++;
  }
  return tokens[next]?.type === "(" ? next : undefined;
}

/** Each method of an `impl Trait for …`, with the trait's own body for it. */
function overridesAmong(written: Declared[], { definitionOf }: Resolutions): CompilerReport["overrides"] {
  const blockOf = ({ token }: Declared): SyntaxNode | undefined => token.parent?.parent?.parent;
  const provided = new Map(
    written.flatMap((method) => {
      const trait = blockOf(method)?.type === "trait_item" ? blockOf(method)!.field("name") : undefined;
      return trait ? [[`${keyOf(positionOf(trait, method.file))} ${method.name}`, method] as const] : [];
    }),
  );
  return written.flatMap((by) => {
    const path = blockOf(by)?.field("trait");
    const plain = path?.field("type") ?? path;
    const trait = plain && definitionOf(positionOf(plain.field("name") ?? plain, by.file));
    const method = trait && provided.get(`${keyOf(trait)} ${by.name}`);
    return method ? [{ method: placeOf(method), by: placeOf(by) }] : [];
  });
}

import type { Token } from "../tokens";
import type { Draft } from "./draft";

/** Each level looks at its tokens again, so deeper groups keep all their branches unseen. */
const MAX_GROUP_NESTING = 40;
const NEVER = /^#\s*(?:el)?if\s*\(?\s*(?:0|false)\s*\)?\s*(?:$|\/[/*]|&&[^|]*$)/;
const ALWAYS = /^#\s*(?:el)?if\s+1\s*(?:$|\/[/*])/;
const ENDS_A_PART = new Set([";", "}", ",", ":"]);

interface Branch {
  directive: Token;
  /** Where its tokens start among those that are kept. */
  from: number;
}

/**
 * Takes out `#if` and its kin, and returns the tokens that remain. No configuration is assumed, so every branch stays
 * that can be read after the one before it. Of branches that split a statement or a declaration, the first stays.
 */
export function mergeBranches(tokens: readonly Token[], draft: Draft): Token[] {
  const kept: Token[] = [];
  const groups: Branch[][] = [];
  for (const token of tokens) {
    const name = token.kind === "directive" ? /^#\s*(if|el|endif)/.exec(token.text)?.[1] : undefined;
    if (!name) {
      kept.push(token);
      continue;
    }
    draft.remove([token]);
    const branch = { directive: token, from: kept.length };
    if (name === "if") groups.push([branch]);
    else if (name === "el") groups.at(-1)?.push(branch);
    else {
      const group = groups.pop();
      if (group && groups.length < MAX_GROUP_NESTING) chooseBranches(group, kept, draft);
    }
  }
  return kept;
}

function chooseBranches(group: Branch[], kept: Token[], draft: Draft): void {
  if (group.length === 1 && !NEVER.test(group[0]!.directive.text)) return;
  const bodies = group.map(({ from }, index) => kept.slice(from, group[index + 1]?.from));
  const certain = group.findIndex(({ directive }) => ALWAYS.test(directive.text));
  const possible = bodies.filter(
    (_, index) => !NEVER.test(group[index]!.directive.text) && (certain < 0 || index <= certain),
  );
  const first = possible.find((body) => body.some(isCode));
  const areAllWhole = possible.every(isWhole);
  kept.length = group[0]!.from;
  for (const body of bodies) {
    if (possible.includes(body) && (areAllWhole || body === first || !body.some(isCode)))
      for (const token of body) kept.push(token);
    // The comments go too, or they would document whatever follows.
    else if (body.length > 0) draft.blank(body[0]!.start, body.at(-1)!.end);
  }
}

function isCode({ kind }: Token): boolean {
  return kind !== "directive";
}

function isWhole(body: Token[]): boolean {
  let depth = 0;
  for (const { text } of body) {
    if (text === "{" || text === "(") depth++;
    else if ((text === "}" || text === ")") && --depth < 0) return false;
  }
  const last = body.findLast(isCode);
  return !last || (depth === 0 && ENDS_A_PART.has(last.text) && body.find(isCode)!.text !== "else");
}

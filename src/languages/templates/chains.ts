/** Reads a template's expression for the chains in it, such as `boat.owner.name`. Operators say nothing of names. */
import { UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { Span } from "../support/translation";
import type { TemplateFacts } from "./template-facts";

export interface ChainSyntax {
  /** From `tokensOf`. */
  tokens: RegExp;
  keywords: ReadonlySet<string>;
  /** What follows the name of an argument or a key. */
  label: RegExp;
  /** The value of a name that the template does not bind. */
  root(template: TemplateFacts, name: string, at: number, isCalled: boolean): Expr;
  /** The members that a name after a dot may mean, best first. */
  membersFor?(name: string): string[];
  /** Notes a name after a `|`. */
  filter?(template: TemplateFacts, name: string, at: number): void;
  /** Notes a call of a bare or dotted name whose first argument is a string. Returns whether that is all it means. */
  keyed?(template: TemplateFacts, name: string, text: string, at: number): boolean;
}

/** A longer chain is generated, or is no chain. */
const MAX_STEPS = 12;
const FIRST_STRING = /\s*\(?\s*(["'])([^"'\n]{1,300})\1(?!\s*[~+%.])/y;

export function tokensOf(name: RegExp, step: RegExp): RegExp {
  const string = /"(?:[^"\\]|\\[^]){0,2000}"|'(?:[^'\\]|\\[^]){0,2000}'/;
  return new RegExp(
    `(?<string>${string.source})|(?<name>${name.source})|\\.\\.+|(?<step>${step.source})|\\|\\||\\S`,
    "gu",
  );
}

/** Returns the value of the first chain. */
export function readChains(template: TemplateFacts, syntax: ChainSyntax, { start, end }: Span): Expr {
  const code = template.text.slice(start, end);
  const follows = (pattern: RegExp, at: number): RegExpExecArray | null => (
    (pattern.lastIndex = at),
    pattern.exec(code)
  );
  const brackets: { value?: Expr; steps: number }[] = [];
  let [value, first]: (Expr | undefined)[] = [];
  let [steps, after] = [0, ""];
  const endChain = (): void => {
    if (brackets.length === 0) first ??= value;
    [value, steps] = [undefined, 0];
  };
  for (const { 0: token, index, groups = {} } of code.matchAll(syntax.tokens)) {
    const [at, next] = [start + index, index + token.length];
    if (groups.name && after === "step") {
      value = value && ++steps <= MAX_STEPS ? memberOf(template, syntax, value, token, at) : UNKNOWN;
    } else if (token === "(" || token === "[" || token === "{") {
      const goesOn = value && value !== UNKNOWN && token === "[";
      brackets.push({ value: goesOn ? template.hold({ op: "index", of: value! }) : value, steps });
      value = undefined;
    } else if (token === ")" || token === "]" || token === "}") {
      const outer = brackets.pop();
      [value, steps] = [outer?.value ?? (token === ")" ? value : undefined), outer?.steps ?? 0];
    } else if (!groups.step) {
      endChain();
      if (groups.name && after === "|" && syntax.filter) syntax.filter(template, token, at);
      else if (groups.name && !/^\d/.test(token) && !syntax.keywords.has(token) && !follows(syntax.label, next)) {
        const text = follows(FIRST_STRING, next);
        const isKey = text && syntax.keyed?.(template, token, text[2]!, start + next + text[0].indexOf(text[1]!) + 1);
        value = isKey ? undefined : (template.local(token) ?? syntax.root(template, token, at, code[next] === "("));
      }
    }
    after = groups.step ? "step" : token;
  }
  return first ?? value ?? UNKNOWN;
}

export function memberOf(template: TemplateFacts, syntax: ChainSyntax, of: Expr, name: string, at: number): Expr {
  const members = (syntax.membersFor?.(name) ?? [name]).map((each) => ({
    op: "member" as const,
    of,
    name: each,
    loose: true as const,
  }));
  for (const each of members) template.site("read", each, at);
  return template.hold(
    members.reduceRight<Expr | undefined>((fallback, each) => (fallback ? { ...each, fallback } : each), undefined)!,
  );
}

/** For `root`: a name that the framework supplies, which is a function where it is called. */
export function suppliedRoot(template: TemplateFacts, name: string, at: number, isCalled: boolean): Expr {
  const value = template.supplied(name);
  return isCalled ? template.site("implicit", value, at, { name }) : value;
}

export function elementOf(of: Expr): Expr {
  return of === UNKNOWN ? of : { op: "element", of };
}

export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/));
}

/** The spans between two delimiters. Each search starts after the last, so text with no end costs one pass. */
export function* tagsIn(
  text: string,
  opening: RegExp,
  closingOf: (opened: string) => string,
): Generator<Span & { opened: string }> {
  const unclosed = new Set<string>();
  const pattern = new RegExp(opening.source, "g");
  for (let found; (found = pattern.exec(text));) {
    const [opened, start] = [found[0], pattern.lastIndex];
    const closing = closingOf(opened);
    const end = unclosed.has(closing) ? -1 : text.indexOf(closing, start);
    if (end < 0) unclosed.add(closing);
    else {
      pattern.lastIndex = end + closing.length;
      yield { opened, start, end };
    }
  }
}

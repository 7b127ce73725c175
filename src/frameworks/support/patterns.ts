import { getOrCreate } from "../../model/collections";

const compiled = new Map<string, RegExp>();

/** Each pattern that the braces stand for. The outermost are opened first, or inner ones would multiply each other. */
export function alternativesOf(pattern: string): string[] {
  const start = pattern.indexOf("{");
  if (start < 0) return [pattern];
  const choices = [""];
  let end = start + 1;
  for (let depth = 0; end < pattern.length && (depth > 0 || pattern[end] !== "}"); end++) {
    depth += Number(pattern[end] === "{") - Number(pattern[end] === "}");
    if (depth === 0 && pattern[end] === ",") choices.push("");
    else choices[choices.length - 1] += pattern[end]!;
  }
  return choices.flatMap((choice) => alternativesOf(pattern.slice(0, start) + choice + pattern.slice(end + 1)));
}

export function matches(pattern: string, path: string): boolean {
  return getOrCreate(compiled, pattern, compile).test(path);
}

const SYNTAX: Record<string, string> = {
  ".**.": "\\.(?:.*\\.)?",
  "**": ".*",
  "*": "[^.()]*",
  "{": "(?:",
  ",": "|",
  "}": ")",
};

function compile(pattern: string): RegExp {
  return new RegExp(`^${pattern.replace(/\.\*\*\.|\*\*|[^\w/]/g, (token) => SYNTAX[token] ?? `\\${token}`)}$`);
}

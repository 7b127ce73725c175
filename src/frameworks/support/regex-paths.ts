/** The shortest and the longest path that a regular expression takes. */
export function pathsOfRegex(pattern: string): string[] {
  return [...new Set([fromRegex(pattern), fromRegex(pattern, true)])];
}

/** A regular expression as a path, in which each group and each class of characters is a parameter. */
export function fromRegex(pattern: string, keepsOptional = false): string {
  const tokens = pattern.match(/\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?P?<\w+>|\?[:=!])?|[?*+]|\{[\d,]+\}|[^]/g) ?? [];
  let path = "";
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at]!;
    const start = at;
    if (token.startsWith("(")) {
      for (let depth = 1; depth > 0 && ++at < tokens.length;)
        depth += Number(tokens[at]!.startsWith("(")) - Number(tokens[at] === ")");
    }
    const inner = tokens.slice(start + 1, at).join("");
    let repeat = "";
    while (/^(?:[?*+]|\{[\d,]+\})$/.test(tokens[at + 1] ?? "")) repeat += tokens[++at];

    if (token === "(?:")
      path +=
        repeat.startsWith("?") && !keepsOptional ? "" : inner.includes("|") ? "{arg}" : fromRegex(inner, keepsOptional);
    else if (token === "(?=" || token === "(?!" || /^(?:\^|\$|\\[AZ])$/.test(token)) continue;
    else if (token.startsWith("("))
      path += `{${/<(\w+)>/.exec(token)?.[1] ?? "arg"}${/^\.[*+]/.test(inner) ? "*" : ""}}`;
    else if (token === "." && repeat !== "") path += "{rest*}";
    else if (/^(?:\[|\\[dwS])/.test(token)) path += "{arg}";
    else path += token.replace("\\", "");
  }
  return path;
}

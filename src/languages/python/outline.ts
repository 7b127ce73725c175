const STRING_OR_COMMENT = /("""|''')(?:\\[^]|[^\\])*?(?:\1|$)|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'|#.*/g;
const TYPED_FIELD = /^\s+self\.\w+\s*:/;

/** The source without comments, long strings and the bodies of functions. Fields that declare a type stay, and what makes a generator. */
export function outline(source: string): string {
  // A short string may be a type. Others go, so that no bracket inside one is counted.
  const text = source.replace(STRING_OR_COMMENT, (found) =>
    found.startsWith("#") ? "" : /^["'][\w.|, ]*(?:\[[\w.|, [\]]*\][\w|, ]*)?["']$/.test(found) ? found : '""',
  );
  const kept: string[] = [];
  let functionIndent: number | undefined;
  let bodyIndent = "";
  for (const line of logicalLines(text)) {
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    if (functionIndent !== undefined && indent > functionIndent) {
      if (TYPED_FIELD.test(line)) kept.push(`${bodyIndent}${line.split("=")[0]!.trim()}`);
      else if (/^\s+yield\b/.test(line)) kept.push(`${bodyIndent}yield`);
      continue;
    }
    functionIndent = /^\s*(?:async\s+)?def\s[^]*:\s*$/.test(line) ? indent : undefined;
    kept.push(line);
    bodyIndent = `${line.slice(0, indent)} `;
    if (functionIndent !== undefined) kept.push(`${bodyIndent}...`);
  }
  return `${kept.join("\n")}\n`;
}

function logicalLines(text: string): string[] {
  const lines: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/[()[\]{}]|\\?\n/g)) {
    if (mark === "\n" && depth === 0) {
      lines.push(text.slice(start, index));
      start = index + 1;
    } else if ("([{".includes(mark)) depth++;
    else if (")]}".includes(mark)) depth = Math.max(0, depth - 1);
  }
  return [...lines, text.slice(start)];
}

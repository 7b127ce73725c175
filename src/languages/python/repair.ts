const CLOSER_OF: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const HEADER = /^\s*(?:(?:async\s+)?(?:def|for|with)|class|if|elif|else|while|try|except|finally)\b/;
/** Words that cannot stand inside brackets. */
const STATEMENT_START = /^\s*(?:(?:async\s+)?def|class|return|raise|import|try|except|finally|while|with|elif|pass)\b/;
const DEFINITION = /^\s*(?:(?:async\s+)?def\s+\w+\(|class\s+\w+[(:])/;
const DOCSTRING = /^\s*[ru]?("""|''')/i;
const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})(?: |$)/;
const TOKEN = /#|"""|'''|["'()[\]{}:]|\\./g;
const DANGLING_OPERATOR = /(?:[\w)\]]\.|[^*\s]\s*[-+/%=<>&|^]|\b(?:and|or|not|in|is))$/;

/** A statement that has begun and not ended. */
interface Statement {
  indent: number;
  needsColon: boolean;
  /** What would close its open brackets, outermost first. */
  closers: string[];
  /** The delimiter of the triple-quoted string that it is in. */
  quote?: string;
  lastLine: number;
}

/**
 * Finishes half-written statements: open brackets and strings, missing colons, dangling operators. The parser's own
 * recovery from these often swallows the definitions that follow. All code keeps its line and column.
 */
export function repairSource(source: string): string {
  const lines = closeDocstring(source.split("\n"));
  let statement: Statement | undefined;
  const finish = (): void => {
    if (!statement) return;
    const { lastLine, closers, needsColon, quote = "" } = statement;
    const code = lines[lastLine]!.trimEnd();
    const operand = !quote && DANGLING_OPERATOR.test(code) ? " _" : "";
    const ending = quote + operand + closers.reverse().join("") + (needsColon ? ":" : "");
    // In `def f(a:`, the colon was meant to come after the bracket.
    if (ending) lines[lastLine] = (needsColon ? code.replace(/:$/, "") : code) + ending;
    statement = undefined;
  };
  lines.forEach((line, number) => {
    const indent = line.search(/\S/);
    if (!statement?.quote) {
      if (CONFLICT_MARKER.test(line)) lines[number] = "";
      if (indent < 0 || line[indent] === "#" || lines[number] === "") return;
      if (statement?.closers.length && interrupts(line, indent, statement, lines[statement.lastLine]!)) finish();
    }
    statement ??= { indent, needsColon: HEADER.test(line), closers: [], lastLine: number };
    statement.lastLine = number;
    const code = (lines[number] = scanLine(line, statement));
    if (!statement.quote && statement.closers.length === 0 && !code.endsWith("\\")) finish();
  });
  finish();
  return lines.join("\n");
}

/**
 * A docstring that is not closed turns every later string and all later code inside out, and shows only at the file's
 * end. It is the first that runs on into a definition, or else the last, and it is closed on its own line.
 */
function closeDocstring(lines: string[]): string[] {
  const state: Statement = { indent: 0, needsColon: false, closers: [], lastLine: 0 };
  let [opening, runaway] = [-1, -1];
  lines.forEach((line, number) => {
    const wasOpen = state.quote !== undefined;
    const isDedented = (): boolean => line.search(/\S/) <= lines[opening]!.search(/\S/);
    if (wasOpen && runaway < 0 && DEFINITION.test(line) && isDedented() && DOCSTRING.test(lines[opening]!))
      runaway = opening;
    scanLine(line, state);
    if (!wasOpen && state.quote) opening = number;
  });
  const unclosed = runaway < 0 ? opening : runaway;
  const quote = state.quote && DOCSTRING.exec(lines[unclosed]!)?.[1];
  return quote ? lines.with(unclosed, `${lines[unclosed]} ${quote}`) : lines;
}

/** Whether a line inside open brackets is really the next statement. */
function interrupts(line: string, indent: number, statement: Statement, previous: string): boolean {
  if (STATEMENT_START.test(line)) return true;
  if (/[)\]}]/.test(line[indent]!)) return false;
  return indent <= statement.indent || (statement.needsColon && previous.trimEnd().endsWith(":"));
}

/** Follows the brackets and strings of a line. Returns it without its comment, and with its last string closed. */
function scanLine(line: string, statement: Statement): string {
  let quote = statement.quote;
  for (const { 0: token, index } of line.matchAll(TOKEN)) {
    if (quote) {
      if (token.startsWith(quote)) quote = undefined;
    } else if (token === "#") {
      line = line.slice(0, index);
      break;
    } else if (/^["']/.test(token)) quote = token;
    else if (token === ":") statement.needsColon &&= statement.closers.length > 0;
    else if (CLOSER_OF[token]) statement.closers.push(CLOSER_OF[token]);
    else if (!token.startsWith("\\"))
      line = line.slice(0, index) + (statement.closers.pop() ?? " ") + line.slice(index + 1);
  }
  const continues = quote?.length === 3 || line.endsWith("\\");
  statement.quote = continues ? quote : undefined;
  return quote && !continues ? line + quote : line;
}

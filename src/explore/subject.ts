/** What a question is about, where it says so outright: a request, a stack trace, a message, one package. */
import { posix } from "node:path";
import { routesServing } from "../graph/entry-points";
import { symbolsAtLine } from "../graph/lookup";
import type { Project } from "../graph/project";
import type { GraphSymbol } from "../model/graph";
import type { EntryPoint } from "../model/wiring";
import type { LineIndex } from "../search/text/line-index";

export interface Spot {
  symbol: GraphSymbol;
  line: number;
}

const REQUEST =
  /(?:\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY)\b[^/\n]{0,24}?)?(?<![\w./\\:-])((?:https?:\/\/[^/\s]+)?\/[^\s"'`,;)]*)/gi;
const METHOD = /\b(?:GET|POST|PUT|PATCH|DELETE)\b/;
/** `File "a.py", line 3`, `at f (a.js:3:1)`, `a.go:3`. */
const FRAME = /([\w@.[\]$+-]+(?:[/\\][\w@.[\]$+ -]+)*\.\w+)(?:", line |:line |:)(\d+)/g;
const MOST_ROUTES = 3;
const MOST_FRAMES = 8;
/** A message is at least this many words in a row, which stand on at most this many lines. */
const [SHORTEST_MESSAGE, MOST_MESSAGE_LINES] = [3, 4];
const MOST_MESSAGE_WORDS = 30;

/** "Fix" or "feat:" says what is to be done, and nothing of where. A scope, as in `fix(cart):`, does. */
const TASK_VERB =
  /^\s*(?:(?:fix|feat|chore|refactor|perf|add|update|use|make|improve|simplify|implement|support|allow|switch|change|remove|replace)(?:e?[sd])?\b[:!]?\s*)+/i;

export function withoutTaskVerb(query: string): string {
  const rest = query.replace(TASK_VERB, "");
  return /^[(\w"'`].*\s\S/.test(rest) && !rest.startsWith("()") ? rest : query;
}

export function routesIn({ graph }: Project, query: string, includes: (file: string) => boolean): EntryPoint[] {
  const found = [...query.matchAll(REQUEST)].flatMap(([, method = METHOD.exec(query)?.[0], spelled]) => {
    const url = spelled!.replace(/[.?!:]+$/, "").replace(/<[^>]*>|(?<=\/):\w+|\{[^}]*\}/g, "1");
    const exact = graph
      .entryPoints()
      .filter(
        (entry) =>
          entry.path === spelled!.replace(/[.?!:]+$/, "") && (!method || entry.method === method.toUpperCase()),
      );
    return exact.length > 0 ? exact : routesServing(graph, method ? `${method} ${url}` : url);
  });
  return [...new Set(found)].filter(({ file }) => includes(file)).slice(0, MOST_ROUTES);
}

/** The project's frames of a stack trace, the one that failed first. Its paths may be another machine's. */
export function framesIn({ graph }: Project, query: string): Spot[] {
  const spots = [...query.matchAll(FRAME)].flatMap(([, spelled, number]) => {
    const [path, line] = [`/${spelled!.replaceAll("\\", "/")}`, Number(number)];
    const fitting = graph
      .files()
      .filter((file) => line <= file.lines && (path.endsWith(`/${file.path}`) || `/${file.path}`.endsWith(path)));
    const file = fitting.sort((a, b) => b.path.length - a.path.length)[0];
    const isInstalled = /\/(?:node_modules|site-packages)\//.test(path) && !file?.path.includes("/");
    const symbol = file && !isInstalled ? symbolsAtLine(graph, file.path, line)[0] : undefined;
    return symbol ? { symbol, line } : [];
  });
  return (/most recent call last|", line \d/.test(query) ? spots.reverse() : spots).slice(0, MOST_FRAMES);
}

/** The lines with a string that holds the longest run of the query's words. The rest of a message was filled in. */
export function messageIn(lines: LineIndex, query: string, includes: (file: string) => boolean): Spot[] {
  const words = query
    .split(/[\s"`]+/)
    .filter(Boolean)
    .slice(-MOST_MESSAGE_WORDS);
  // A few words of a question may well stand in some string by chance.
  const shortest = Math.max(
    SHORTEST_MESSAGE,
    /["`]|error|exception|fail/i.test(query) ? 0 : Math.ceil(words.length * 0.6),
  );
  for (let length = words.length; length >= shortest; length--) {
    for (let start = 0; start + length <= words.length; start++) {
      const run = words
        .slice(start, start + length)
        .join(" ")
        .replace(/^'|['.?]+$/g, "");
      const found = lines.find(run);
      const inString = found
        .slice(0, MOST_MESSAGE_LINES * 4)
        .filter(
          ({ symbol, text }) => includes(symbol.file) && /["'`]/.test(text) && !/^\s*(?:#|\/\/|\*|""")/.test(text),
        );
      if (inString.length > 0 && inString.length <= MOST_MESSAGE_LINES) return inString;
    }
  }
  return [];
}

/** The folder of the one package of a monorepo that the question names. */
export function packageIn({ graph }: Project, query: string): string | undefined {
  const words = new Set(query.toLowerCase().split(/[^\w/-]+/));
  const folders = new Set(graph.files().map(({ path }) => graph.packageOf(path)));
  const named = [...folders].filter(
    (folder) => folder !== "" && [folder, posix.basename(folder)].some((name) => words.has(name.toLowerCase())),
  );
  return folders.size > 1 && named.length === 1 ? named[0] : undefined;
}

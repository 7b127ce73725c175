import { describeUnread } from "../graph/left-out";
import { counted, formatNumber } from "../model/wording";
import type { GraphStatus } from "../tools/graph/graph-status";
import { columns, styled } from "./output";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

function ago(seconds: number): string {
  const unit = UNITS.find(([, length]) => seconds >= length);
  return unit ? `${counted(Math.floor(seconds / unit[1]), unit[0])} ago` : "just now";
}

export function overviewLines(status: GraphStatus): string[] {
  const { symbols, edges, calls, call_shares: shares, trace, history, embeddings } = status;
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  const languages = Object.entries(status.languages).map(([name, { files }]) => `${name} ${formatNumber(files)}`);
  const rows = [
    ["Files", `${formatNumber(status.files)} (${languages.join(", ") || "none"}), ${counted(status.lines, "line")}`],
    ["Not read", describeUnread(status.unread)],
    [
      "Symbols",
      `${counted(symbols.class, "class", "classes")}, ${counted(symbols.function, "function")}, ` +
        `${counted(symbols.method, "method")}, ${counted(symbols.variable, "variable")}`,
    ],
    [
      "Edges",
      (["calls", "references", "imports", "inherits", "overrides"] as const)
        .map((kind) => `${formatNumber(edges[kind])} ${kind}`)
        .join(", "),
    ],
    [
      "Call sites",
      `${formatNumber(calls.resolved + calls.external + calls.unresolved)}: ${percent(shares.resolved)} resolved, ` +
        `${percent(shares.external)} external, ${percent(shares.unresolved)} unresolved`,
    ],
    [
      "Trace",
      trace
        ? `${counted(trace.tests, "test")}${trace.partial ? " (partial)" : ""}, ${counted(trace.edges, "edge")} (${trace.stale_edges} stale), ${ago(trace.age_seconds)}`
        : "none: `callweave trace` adds what the tests really call",
    ],
    [
      "History",
      history.read_at ? `${counted(history.commits, "commit")}, ${counted(history.authors, "author")}` : "not read yet",
    ],
    [
      "Embeddings",
      embeddings
        ? `${formatNumber(embeddings.embedded)} of ${counted(embeddings.symbols, "symbol")}, with ${embeddings.model}`
        : "none: `callweave embed` enables search by meaning",
    ],
  ];
  const problems = status.file_problems.map(({ file, status: state, problem }) => [state, file, problem ?? ""]);
  const heading = `${counted(status.skipped_files, "file")} skipped, ${status.partial_files} partly parsed:`;
  return [
    `${styled("bold", status.project)}  ${styled("dim", status.root)}`,
    ...columns(rows, "  "),
    ...(problems.length > 0 ? ["", heading, ...columns(problems, "  ")] : []),
  ];
}

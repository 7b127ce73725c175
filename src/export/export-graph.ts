import type { Project } from "../graph/project";
import { CallweaveError } from "../model/errors";
import type { TaskOptions } from "../model/progress";
import { counted } from "../model/wording";
import { exportEdges } from "./edges";
import { type ExportFormat, RELATIONS } from "./formats";
import { dotLines } from "./graph/dot";
import { graphmlLines } from "./graph/graphml";
import { jsonLines } from "./graph/json";
import { mermaidText } from "./graph/mermaid";
import { selectGraph, type Selection, withoutLoneNodes } from "./graph/select-graph";
import { htmlLines } from "./html";

export interface Exported {
  /** Made as they are read. */
  lines: Iterable<string>;
  notices: string[];
}

export async function exportGraph(
  project: Project,
  format: ExportFormat,
  choices: Partial<Selection>,
  task: TaskOptions = {},
): Promise<Exported> {
  if (format === "edges" && choices.relations?.some((relation) => relation !== "calls")) {
    throw new CallweaveError(
      "INVALID_ARGUMENT",
      "--format edges holds only calls. For other kinds, use --format json.",
    );
  }
  if (format === "edges" && choices.around === undefined) {
    const { lines, guessesLeftOut } = exportEdges(project, choices);
    return { lines, notices: guessNotices(guessesLeftOut) };
  }
  if (format === "html") return { lines: await htmlLines(project, choices, task), notices: [] };
  const isData = format === "json" || format === "graphml";
  const graph = selectGraph(project, { ...choices, relations: choices.relations ?? (isData ? RELATIONS : ["calls"]) });
  const notices = guessNotices(graph.guessesLeftOut);
  switch (format) {
    case "edges": {
      const pairs = new Set(graph.edges.map(({ source, target }) => `${source}\0${target}`));
      return { lines: exportEdges(project, choices, (from, to) => pairs.has(`${from}\0${to}`)).lines, notices };
    }
    case "json":
      return { lines: jsonLines(graph), notices };
    case "graphml":
      return { lines: graphmlLines(graph), notices };
    case "dot":
      return { lines: dotLines(withoutLoneNodes(graph)), notices };
    case "mermaid": {
      const { text, isTooLarge } = mermaidText(withoutLoneNodes(graph));
      if (isTooLarge)
        notices.push(
          `With ${counted(graph.edges.length, "edge")}, this is more than Mermaid draws by default. Narrow it with --around.`,
        );
      return { lines: [text], notices };
    }
  }
}

function guessNotices(count: number): string[] {
  return count > 0 ? [`Left out ${counted(count, "guess", "guesses")}. --evidence can add them.`] : [];
}

import { z } from "zod";
import { ENTRY_KINDS, type EntryPoint } from "../../model/wiring";
import { scopeFilter } from "../../graph/scope";
import { missingEntryPoints } from "../../graph/unread-frameworks";
import { scopeArguments, textArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { defineTool } from "../tool";

export const entryPoints = defineTool({
  name: "entry_points",
  description:
    "Lists where frameworks start the application: routes with whole paths and handlers, pages, commands, tasks, " +
    "listeners and hooks. Use to find the code behind a URL or a command.",
  input: z.object({
    kind: z.enum(ENTRY_KINDS).optional(),
    query: textArgument.optional().describe("Words in the path, name or handler"),
    ...scopeArguments,
    ...pagingArguments(100),
  }),
  run({ kind, query = "", tests = "exclude", path, ...paging }, { project }) {
    const { graph } = project;
    const includes = scopeFilter(project, { tests, path });
    const words = query.toLowerCase().split(/\s+/);
    const spells = ({ id, handler, name = "" }: EntryPoint): boolean =>
      words.every((word) => `${id} ${handler} ${name}`.toLowerCase().includes(word));
    const found = graph
      .entryPoints()
      .filter((entry) => (kind === undefined || entry.kind === kind) && spells(entry))
      .filter(({ file }) => includes(file));
    const inOrder = ENTRY_KINDS.flatMap((each) => found.filter((entry) => entry.kind === each));
    const unknown = found.filter((entry) => entry.path?.includes("{?}")).length;
    const warnings =
      unknown > 0 ? [`{?} stands for a part that the source does not settle, in ${unknown} of the paths.`] : [];
    warnings.push(...missingEntryPoints(graph));
    return { ...pageOf(inOrder, paging), warnings };
  },
});

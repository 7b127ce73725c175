import type { Project } from "../../graph/project";
import { usersOfRoute } from "../../graph/route-users";
import { missingEntryPoints } from "../../graph/unread-frameworks";
import { compareText, groupBy } from "../../model/collections";
import { ENTRY_KINDS, type EntryKind, type EntryPoint } from "../../model/wiring";
import { counted, formatNumber } from "../../model/wording";
import type { QueryContext } from "../protocol";
import { joined } from "../wording";
import { entryRow } from "./entry-rows";
import { firstRows, type Listing, type Row, symbolRow } from "./rows";

const TITLES: Record<EntryKind, string> = {
  route: "Routes",
  page: "Pages",
  command: "Commands",
  task: "Tasks",
  listener: "Listeners",
  hook: "Hooks",
  main: "Programs",
};

export function entryPointsListing({ project }: QueryContext): Listing {
  const { graph } = project;
  const entries = graph.entryPoints().filter(({ file }) => !graph.file(file)!.isTest);
  const rows = ENTRY_KINDS.flatMap((kind): Row[] => {
    const own = entries.filter((entry) => entry.kind === kind);
    if (own.length === 0) return [];
    const hasPaths = kind === "route" || kind === "page";
    const children = hasPaths ? byPath(project, own, "") : firstRows(own, (entry) => rowWithTests(project, entry));
    return [{ key: kind, label: TITLES[kind], description: formatNumber(own.length), children, startsOpen: hasPaths }];
  });
  const empty = rows.length === 0 ? "No framework that Callweave knows starts anything here." : undefined;
  return { rows, message: missingEntryPoints(graph).join(" ") || empty };
}

/** A folder for each start that several paths share. */
function byPath(project: Project, routes: readonly EntryPoint[], above: string): Row[] {
  const nextOf = ({ path }: EntryPoint): string => /^\/[^/]*/.exec(path!.slice(above.length))?.[0] ?? "/";
  const groups = [...groupBy(routes, nextOf)].sort(([a], [b]) => compareText(a, b));
  const rows = groups.flatMap(([step, inside]): Row[] => {
    if (step === "/" || new Set(inside.map(({ path }) => path)).size === 1) {
      const labelOf = ({ kind, method, path }: EntryPoint): string =>
        `${kind === "page" ? "" : `${method} `}${path!.slice(above.length) || "/"}`;
      return inside.map((route) => ({ ...rowWithTests(project, route), label: labelOf(route) }));
    }
    const children = byPath(project, inside, above + step);
    const only = children.length === 1 ? children[0]! : undefined;
    const label = step + (only?.label ?? "");
    return [
      {
        key: label,
        label,
        description: formatNumber(inside.length),
        icon: "folder",
        children: only?.children ?? children,
        startsOpen: groups.length === 1,
      },
    ];
  });
  return firstRows(rows, (row) => row);
}

function rowWithTests(project: Project, entry: EntryPoint): Row {
  const tests = usersOfRoute(project, entry).tests.flatMap((id) => project.graph.symbol(id) ?? []);
  const row = entryRow(entry);
  const description = joined(row.description, tests.length > 0 && counted(tests.length, "test"));
  return { ...row, description, children: firstRows(tests, (test) => symbolRow(test)) };
}

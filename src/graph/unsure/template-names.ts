import { isTemplate } from "../../languages/registry";
import { spelledNameOf } from "../../languages/template-keys";
import type { GraphSymbol } from "../../model/graph";
import { fileOfSymbol } from "../../model/symbol-ids";
import type { Project } from "../project";
import { Odds, type Suspect } from "./suspect";

/** The strings that spell a template's name, where no rule saw them render it: a helper or an unknown library may. */
export function suspectsOfTemplates(project: Project, symbols: readonly GraphSymbol[]): Suspect[] {
  const { graph } = project;
  const templates = symbols.flatMap((of) => {
    const name = of.id === of.file && isTemplate(of.file) ? spelledNameOf(of.file) : undefined;
    if (name === undefined) return [];
    return {
      of,
      name,
      explained: new Set(graph.edgesTo(of.id).map(({ from, line }) => `${line} ${fileOfSymbol(from)}`)),
    };
  });
  if (templates.length === 0) return [];
  return graph.files().flatMap(({ path: file, status }) => {
    const source = status === "skipped" ? "" : project.readSource(file);
    return templates
      .filter(({ name }) => source.includes(name))
      .flatMap(({ of, name, explained }) =>
        source.split("\n").flatMap((text, index): Suspect[] => {
          const line = index + 1;
          // The name may stand a line or two below the call that takes it.
          const isExplained = [0, 1, 2].some((above) => explained.has(`${line - above} ${file}`));
          const isSpelled = [...`"'\``].some((quote) => text.includes(quote + name + quote));
          return isSpelled && !isExplained
            ? [{ of, file, line, why: `has the string ${name}`, odds: Odds.Likely }]
            : [];
        }),
      );
  });
}

/** The places that spell a symbol's name and that no edge accounts for. Each may be a use, so each is a link. */
import { suspectsOf } from "../graph/unsure/unsure";
import { dynamicsOf } from "../languages/dynamics";
import { languageOf } from "../languages/registry";
import { groupBy } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import { WORDS } from "../model/spellings";
import type { Link } from "./links";
import type { Survey } from "./survey";

export interface Mention extends Link {
  /** The symbol that holds the place. Left out for a file that is not read. */
  from?: string;
  file: string;
}

const COMMENT_LINE = /^\s*(?:#\s|\/\/|\/?\*)/;

export function mentionsOf(survey: Survey, symbols: readonly GraphSymbol[]): Mention[] {
  const unsure = suspectsOf(survey.project, symbols).map(({ of, holder, file, line, why }): Mention => {
    // Where a bundler or a page can make a name global, its file needs no import.
    const needsFile = dynamicsOf(of.file)?.isLooselyBound;
    return { from: holder?.(), to: of.id, file, line, how: `${why}, which may mean`, needsClass: true, needsFile };
  });
  return [...unsure, ...spelledInCode(survey, symbols)];
}

/** The facts keep no read whose name is too common to be worth a doubt, and deleting needs more certainty than asking. */
function spelledInCode(survey: Survey, symbols: readonly GraphSymbol[]): Mention[] {
  const { graph } = survey.project;
  const byName = groupBy(
    symbols.filter(({ kind }) => kind !== "module"),
    ({ name }) => name,
  );
  const mentions: Mention[] = [];
  for (const file of survey.files.keys()) {
    const family = languageOf(file)!.family;
    const imported = new Set(graph.importsIn(file).flatMap(({ name, alias }) => alias ?? name ?? []));
    survey.linesOf(file).forEach((text, index) => {
      const line = index + 1;
      if (COMMENT_LINE.test(text)) return;
      for (const { 0: name, index: column } of text.matchAll(WORDS)) {
        const namesakes = byName.get(name);
        if (!namesakes) continue;
        const from = survey.holderOf(file, line);
        const holder = survey.symbols.get(from)!;
        const isMember = text[column - 1] === ".";
        const isSettled = survey.edgesFrom
          .get(from)
          ?.some(
            (edge) => edge.line === line && edge.evidence === "exact" && survey.symbols.get(edge.to)!.name === name,
          );
        if (isSettled || (holder.line === line && holder.name === name && !isMember)) continue;
        for (const each of namesakes) {
          const isTopLevel = each.parent === each.file;
          // A name may be passed on by one file after another, which only the first import's target shows.
          const mayMean =
            each.file === file ||
            (isTopLevel ? isMember || imported.has(name) : isMember || /[{,]\s*$/.test(text.slice(0, column)));
          if (mayMean && languageOf(each.file)!.family === family && graph.mayMeet(file, each.file))
            mentions.push({
              from,
              to: each.id,
              file,
              line,
              how: `spells ${name}, which may mean`,
              needsClass: true,
              needsFile: true,
            });
        }
      }
    });
  }
  return mentions;
}

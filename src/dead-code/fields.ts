/**
 * A field can be read without being named: its object is serialised, iterated or indexed. So one is dead only where
 * nothing else in the project spells its name, and nothing takes its container as a whole.
 */
import { partsMatcher } from "../config/patterns";
import { dynamicsOf } from "../languages/dynamics";
import { packagingOf } from "../languages/packaging";
import { proofRulesOf } from "../languages/proofs";
import type { GraphSymbol } from "../model/graph";
import { WORDS } from "../model/spellings";
import { fileOfSymbol } from "../model/symbol-ids";
import type { Liveness } from "./liveness";
import type { Survey } from "./survey";

const TAKES_ALL_ATTRIBUTES = /__dict__|\b(?:vars|getattr)\(|\(this[,)]|\bthis\[|\.\.\.this\b/;

/** Those of containers that are alive. */
export function deadFields({ survey, lives }: Liveness): GraphSymbol[] {
  const { graph, config } = survey.project;
  const { keep } = config.config.checks.dead_code;
  const isKept = partsMatcher(keep);
  const published = new Set(
    survey.packages.flatMap(({ isLibrary, files }) =>
      isLibrary && !graph.entryPoints().some(({ path, file }) => path && files.includes(file)) ? files : [],
    ),
  );
  const candidates = graph.allSymbols("field").filter(({ id, file, parent }) => {
    // What is a root is used by code that is not here.
    const isOpen =
      lives.get(parent!)?.from === undefined || published.has(file) || proofRulesOf(file)?.isAmbient?.(file);
    const isJudged = packagingOf(file) && !survey.files.get(file)!.isTest && !isKept(file) && !keep.includes(id);
    return isJudged && !isOpen && graph.usagesOf(id).every(({ line }) => line === graph.symbol(id)!.line);
  });
  const counts = timesSpelled(survey, new Set(candidates.map(({ name }) => name)));
  return candidates.filter((field) => counts.get(field.name) === 1 && isOnlyReadByName(survey, field));
}

function timesSpelled(survey: Survey, names: ReadonlySet<string>): Map<string, number> {
  const { unread } = survey.project;
  const counts = new Map<string, number>();
  const count = (text: string): void => {
    for (const [word] of text.matchAll(WORDS)) if (names.has(word)) counts.set(word, (counts.get(word) ?? 0) + 1);
  };
  if (names.size === 0) return counts;
  for (const file of survey.files.keys()) survey.linesOf(file).forEach(count);
  for (const { path } of unread.files()) count(unread.text(path) ?? "");
  return counts;
}

function isOnlyReadByName(survey: Survey, field: GraphSymbol): boolean {
  const { graph } = survey.project;
  const container = survey.symbols.get(field.parent!)!;
  const signature = container.signature ?? "";
  if (container.parent !== container.file || dynamicsOf(field.file)?.isSpecialName(field.name)) return false;
  if (/^(?:interface|type)\b/.test(signature))
    return !survey.linesOf(field.file).some((line) => /^\s*declare\b/.test(line));
  if (container.kind === "variable") return isNeverTakenWhole(survey, container, field, false);
  // Members without values are numbered by their places.
  if (/\benum\b/.test(signature))
    return field.signature!.includes("=") && isNeverTakenWhole(survey, container, field, true);
  const hasRelatives =
    [...graph.edgesFrom(container.id, "inherits"), ...graph.edgesTo(container.id, "inherits")].length > 0;
  return (
    container.kind === "class" &&
    !hasRelatives &&
    !graph.heirsOfOutsideTypes().has(container.id) &&
    container.startLine === container.line &&
    field.name.startsWith("_") &&
    !survey.linesOf(field.file).some((line) => TAKES_ALL_ATTRIBUTES.test(line))
  );
}

/** Whether each mention of the container goes on to another key than those that lead to the field. */
function isNeverTakenWhole(survey: Survey, container: GraphSymbol, field: GraphSymbol, isType: boolean): boolean {
  const { graph } = survey.project;
  const path = field.qualifiedName.split(".").slice(1);
  const users = new Set([container.file, ...graph.edgesTo(container.id).map(({ from }) => fileOfSymbol(from))]);
  return [...users].every((file) => {
    const imports = graph
      .importsIn(file)
      .filter(({ name, alias }) => name === container.name && (alias ?? name) === name);
    if (file !== container.file && imports.length === 0) return false;
    return survey.linesOf(file).every((text, at) =>
      [...text.matchAll(WORDS)].every(({ 0: word, index }) => {
        const isDeclared = file === container.file && at + 1 === container.line && index === container.column;
        if (word !== container.name || isDeclared || imports.some(({ line }) => line === at + 1)) return true;
        const steps = /^(?:\.[\w$]+)*/
          .exec(text.slice(index + word.length))![0]
          .split(".")
          .slice(1);
        const isAnnotation =
          isType && /\w\??: $/.test(text.slice(0, index)) && /^(?:[;)]| [=|{])/.test(text.slice(index + word.length));
        // A list's rows have no key on the way to them, so only a key that is known to be another will do.
        const turn = steps.findIndex((step, depth) => step !== path[depth]);
        return isAnnotation || (turn >= 0 && isKey([container.id, ...steps.slice(0, turn + 1)].join(".")));
      }),
    );
  });

  function isKey(id: string): boolean {
    return graph.symbol(id) !== undefined;
  }
}

import { posix } from "node:path";
import { partsMatcher } from "../config/patterns";
import { isTemplate } from "../languages/registry";
import { mayBeOfLibrary, spelledNameOf } from "../languages/template-keys";
import { appendTo, groupBy } from "../model/collections";
import { fileOfSymbol } from "../model/symbol-ids";
import type { DeadItem } from "./dead-code";
import type { Survey } from "./survey";

/** Frameworks make these names up from a model's or a status's. */
const BY_CONVENTION = /(?:_(?:list|detail|form|confirm_delete|archive\w*)|(?:^|\/)\d{3}\w*)\.\w+$/;
/** A quoted text, up to where a part that is computed may start. */
const TEXT_START = /["'`]([\w./-]+)(["'`]\s*[+.~]|["'`]|[{%$#]|\s*::)/g;

/** The templates that nothing renders and nothing spells, whole or as the start of a name that is put together. */
export function unusedTemplates(survey: Survey): DeadItem[] {
  const { unread, config, graph } = survey.project;
  const paths = new Set([
    ...unread.files().flatMap(({ path, kind }) => (kind === "template" ? path : [])),
    ...[...survey.files.keys()].filter(isTemplate),
  ]);
  const templates = [...paths].flatMap((path) => {
    const name = spelledNameOf(path);
    return name === undefined ? [] : { path, name };
  });
  if (templates.length === 0) return [];
  const { spellers, starts } = spellingsIn(survey);
  const usersOf = ({ path, name }: (typeof templates)[number]): string[] => {
    const edges = graph.edgesTo(path);
    const spelling = (spellers.get(posix.basename(name)) ?? []).filter(
      // What spells another template of the same last name does not mean this one.
      ({ text }) =>
        !text.includes("/") || `/${name}`.endsWith(`/${text}`) || text.endsWith(name) || text.startsWith("."),
    );
    return [...edges.map(({ from }) => fileOfSymbol(from)), ...spelling.map(({ file }) => file)].filter(
      (file) => file !== path,
    );
  };
  const mayBeMadeUp = (name: string): boolean => {
    const stem = posix.basename(name).split(".")[0]!;
    const prefixes = [...stem.matchAll(/[-_]|$/g)].map(({ index }) => stem.slice(0, index));
    return (
      BY_CONVENTION.test(name) ||
      mayBeOfLibrary(name) ||
      prefixes.some((prefix) => prefix !== posix.basename(name) && spellers.has(prefix)) ||
      [...name].some(
        (_, at) => at > 1 && [name, name.replaceAll("/", ".")].some((each) => starts.has(each.slice(0, at + 1))),
      )
    );
  };
  const isKept = partsMatcher(config.config.checks.dead_code.keep);
  // A folder of which none is used holds the project's versions of a library's templates.
  const judged = [...groupBy(templates, ({ path }) => posix.dirname(path)).values()]
    .flatMap((folder) => (folder.some((each) => usersOf(each).length > 0) ? folder : []))
    .filter(({ name, path }) => !mayBeMadeUp(name) && !isKept(path));
  const unused = new Map(judged.map((template) => [template.path, usersOf(template)]));
  for (let count; count !== unused.size;) {
    count = unused.size;
    for (const [path, users] of unused) if (users.some((user) => !unused.has(user))) unused.delete(path);
  }
  return [...unused].map(([path, [user]]) => {
    const why = user ? `only unused templates name it, such as ${user}` : "nothing spells its name";
    return { id: path, kind: "template", file: path, line: 1, why };
  });
}

/** The quoted texts by their last part, and those that something is appended to. */
function spellingsIn(survey: Survey): { spellers: Map<string, { file: string; text: string }[]>; starts: Set<string> } {
  const { unread } = survey.project;
  const [spellers, starts] = [new Map<string, { file: string; text: string }[]>(), new Set<string>()];
  for (const file of new Set([...survey.files.keys(), ...unread.files().map(({ path }) => path)])) {
    const source = survey.files.has(file) ? survey.linesOf(file).join("\n") : (unread.text(file) ?? "");
    for (const [, text = "", end = ""] of source.matchAll(TEXT_START)) {
      for (const last of new Set([posix.basename(text), text.split(".").at(-1)!]))
        appendTo(spellers, last, { file, text });
      if (/[+.~{%$#]/.test(end)) starts.add(text);
    }
  }
  return { spellers, starts };
}

import { posix } from "node:path";
import { partsMatcher } from "../config/patterns";
import { groupBy } from "../model/collections";
import type { DeadItem } from "./dead-code";
import type { Survey } from "./survey";

const IN_TEMPLATE_FOLDER = /(?:^|\/)templates\/(.+)$/;
/** Frameworks make these names up from a model's or a status's. */
const BY_CONVENTION =
  /(?:_(?:list|detail|form|confirm_delete|archive\w*)|(?:^|\/)\d{3}\w*)\.\w+$|^(?:admin|registration|account)\//;
/** A quoted text, up to where a part that is computed may start. */
const TEXT_START = /["'`]([\w./-]+)(["'`]\s*\+|["'`]|[{%$])/g;

/** The templates whose name nothing spells, whole or as the start of a name that is put together. */
export function unusedTemplates(survey: Survey): DeadItem[] {
  const { unread, config } = survey.project;
  const templates = unread.files().flatMap(({ path, kind }) => {
    const name = kind === "template" ? IN_TEMPLATE_FOLDER.exec(path)?.[1] : undefined;
    return name === undefined ? [] : { path, name };
  });
  if (templates.length === 0) return [];
  const [whole, starts] = [new Set<string>(), new Set<string>()];
  const texts = [
    ...[...survey.files.keys()].map((path) => survey.linesOf(path).join("\n")),
    ...unread.files().map(({ path }) => unread.text(path) ?? ""),
  ];
  for (const text of texts) {
    for (const [, spelled, end] of text.matchAll(TEXT_START)) {
      whole.add(posix.basename(spelled!));
      if (end!.length > 1 || /[{%$]/.test(end!)) starts.add(spelled!);
    }
  }
  const isSpelled = ({ name }: { name: string }): boolean => whole.has(posix.basename(name));
  const mayBeMadeUp = (name: string): boolean => {
    const stem = posix.basename(name).split(".")[0]!;
    const prefixes = [...stem.matchAll(/[-_]|$/g)].map(({ index }) => stem.slice(0, index));
    return (
      BY_CONVENTION.test(name) ||
      prefixes.some((prefix) => whole.has(prefix)) ||
      [...name].some((_, at) => at > 1 && starts.has(name.slice(0, at + 1)))
    );
  };
  const isKept = partsMatcher(config.config.checks.dead_code.keep);
  // A folder of which none is spelled holds the project's versions of a library's templates.
  return [...groupBy(templates, ({ path }) => posix.dirname(path)).values()]
    .flatMap((folder) => (folder.some(isSpelled) ? folder : []))
    .filter((template) => !isSpelled(template) && !mayBeMadeUp(template.name) && !isKept(template.path))
    .map(({ path }) => ({ id: path, kind: "template", file: path, line: 1, why: "nothing spells its name" }));
}

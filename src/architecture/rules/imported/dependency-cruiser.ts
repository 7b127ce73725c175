import { parse as parseJsonc, type ParseError, printParseErrorCode } from "jsonc-parser";
import { isTable } from "../../../config/settings";
import { type Draft, type OtherTool, type RuleDraft, stringsIn } from "./draft";
import { globsOfRegex } from "./regex-globs";

type Table = Record<string, unknown>;

/** Why one of its rules cannot be said here. */
class Untranslatable extends Error {}

export const dependencyCruiser: OtherTool = {
  name: "dependency-cruiser",
  files: [".dependency-cruiser.json"],
  translate(_file, text) {
    const errors: ParseError[] = [];
    const settings: unknown = parseJsonc(text, errors, { allowTrailingComma: true });
    if (errors[0]) throw new SyntaxError(`${printParseErrorCode(errors[0].error)} at character ${errors[0].offset}`);
    if (!isTable(settings)) return undefined;
    const draft: Draft = { rules: [], left: [] };
    const options = isTable(settings.options) ? settings.options : {};
    for (const rule of [settings.forbidden].flat().filter(isTable)) {
      try {
        if (rule.severity !== "ignore") translateRule(rule, options, draft);
      } catch (error) {
        if (!(error instanceof Untranslatable)) throw error;
        draft.left.push(`"${nameOf(rule)}" ${error.message}.`);
      }
    }
    for (const key of ["allowed", "required", "extends"].filter((each) => each in settings))
      draft.left.push(`\`${key}\` is not read.`);
    return draft;
  },
};

function nameOf({ name }: Table): string {
  return stringsIn(name)[0] ?? "unnamed";
}

function globsOf(regexes: unknown): string[] {
  return stringsIn(regexes).flatMap((regex) => {
    const globs = /\$\d/.test(regex) ? undefined : globsOfRegex(regex);
    if (!globs) throw new Untranslatable(`has the pattern ${regex}, which no glob can say`);
    return globs;
  });
}

function patternsOf(path: unknown, ...leftOut: unknown[]): string[] {
  return [...(path === undefined ? ["**"] : globsOf(path)), ...leftOut.flatMap(globsOf).map((glob) => `!${glob}`)];
}

function translateRule(rule: Table, options: Table, draft: Draft): void {
  const [from, to] = [rule.from, rule.to].map((end) => (isTable(end) ? end : {})) as [Table, Table];
  const severity = rule.severity === "error" ? undefined : "warning";
  const hasTypes = Boolean(options.tsPreCompilationDeps) && !stringsIn(to.dependencyTypesNot).includes("type-only");
  const isOnly = (value: unknown, name: string): boolean => stringsIn(value).join() === name;
  const known = ["path", "pathNot", to.reachable === true && "reachable", to.circular === true && "circular"];
  if (isOnly(to.dependencyTypes, "core")) known.push("dependencyTypes");
  if (isOnly(to.dependencyTypesNot, "type-only")) known.push("dependencyTypesNot");
  const other = [...Object.keys(from), ...Object.keys(to), ...["module", "scope"].filter((key) => key in rule)].find(
    (key) => !known.includes(key),
  );
  if (other !== undefined)
    throw new Untranslatable(`uses \`${other}\`${other === "orphan" ? ": see [checks.dead_code]" : ""}`);

  if (to.circular) {
    if ([from.path, from.pathNot, to.path, to.pathNot].some(Boolean))
      throw new Untranslatable("forbids some cycles, and [checks.cycles] forbids all");
    draft.cycles = { severity: severity ?? "error", include_type_only: hasTypes, include_deferred: true };
    return;
  }
  const excluded = isTable(options.exclude) ? options.exclude.path : options.exclude;
  const form = siblings(from, to) ?? {
    from: patternsOf(from.path, from.pathNot, excluded),
    // Outside modules are known here by the names that they are imported by.
    forbid: patternsOf(to.path, to.pathNot, excluded).map((glob) =>
      glob.replace(/^(!?)(\*\*\/\*?)?node_modules\//, "$1"),
    ),
  };
  const transitive = to.reachable === true || undefined;
  draft.rules.push({
    name: nameOf(rule),
    severity,
    ...form,
    transitive,
    include_type_only: hasTypes && undefined,
    edge_kind: "imports",
  });
}

/** The idiom for independence: from a folder caught in a group, to its parent but for `$1`. */
function siblings(from: Table, to: Table): Pick<RuleDraft, "independent"> | undefined {
  const [path, ...others] = stringsIn(from.path).map((regex) => regex.replaceAll("\\/", "/"));
  const caught = /^(.*\/)\(\[\^\/\]\+\)(\/(?:\.[+*])?)?$/.exec(path ?? "");
  const exempt = stringsIn(to.pathNot);
  if (!caught || others.length > 0 || exempt.length !== 1 || !exempt[0]!.includes("$1") || from.pathNot)
    return undefined;
  const parent = caught[1]!;
  const isBeside = stringsIn(to.path).every((regex) => regex.replaceAll("\\/", "/").startsWith(parent.slice(0, -1)));
  return to.path && isBeside
    ? { independent: globsOf(`${parent}[^/]+/[^/]+$`).map((glob) => glob.replace(/\*$/, "")) }
    : undefined;
}

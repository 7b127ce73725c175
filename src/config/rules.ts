import { channels, edgeKind, globs, runtimeOnly } from "./check-settings";
import { isQuickToMatch } from "./glob-cost";
import { flag, isTable, listOf, oneOf, type Setting, spellKey, table, text } from "./settings";

const fields = table({
  name: text(undefined),
  severity: oneOf(["error", "warning"], "error"),
  except: globs,
  independent: globs,
  from: globs,
  forbid: globs,
  package: text(undefined, 'the path of a folder, such as "src/billing"', isQuickToMatch),
  only_through: globs,
  transitive: flag(false),
  include_type_only: flag(true),
  edge_kind: edgeKind,
  runtime_only: runtimeOnly,
  channels,
});

const FORMS = {
  independent: ["independent"],
  forbid: ["from", "forbid"],
  door: ["package", "only_through"],
} as const;
const FORMS_IN_WORDS = "`independent`, or `from` with `forbid`, or `package` with `only_through`";

export type Rule = ReturnType<typeof fields> & { name: string; form: keyof typeof FORMS };

const rule: Setting<Rule | undefined> = (value, path, report) => {
  const read = fields(value, path, report);
  if (!isTable(value)) return undefined;
  const forms = Object.entries(FORMS).filter(([, keys]) => keys.some((key) => key in value));
  const isWhole = forms.length === 1 && forms[0]![1].every((key) => read[key]?.length);
  if (read.name !== undefined && isWhole) return { ...read, name: read.name, form: forms[0]![0] as Rule["form"] };
  report("error", path, `${spellKey(path)} needs a name and one form: ${FORMS_IN_WORDS}.`);
  return undefined;
};

export const rules: Setting<Rule[]> = (value, path, report) => {
  const all = listOf("a list of rules, each under [[checks.rules]]", rule)(value, path, report);
  const names = new Set<string>();
  all.forEach(({ name }, index) => {
    // The baseline knows a rule by its name.
    if (names.has(name)) report("error", [...path, index], `${spellKey(path)} has two rules named "${name}".`);
    names.add(name);
  });
  return all;
};

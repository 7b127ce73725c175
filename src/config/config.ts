import { PROVENANCES, SYMBOL_KINDS } from "../model/graph";
import { channels, edgeKind, globs, runtimeOnly } from "./check-settings";
import { rules } from "./rules";
import {
  flag,
  isTable,
  listOf,
  oneOf,
  type Setting,
  type Severity,
  spellKey,
  table,
  text,
  wholeNumber,
} from "./settings";

export const CYCLE_SCOPES = ["call", "module"] as const;

export interface Layer {
  name: string;
  patterns: string[];
}

const layerFields = table({ name: text(undefined), patterns: globs });

const layer: Setting<Layer | undefined> = (value, path, report) => {
  const { name, patterns } = layerFields(value, path, report);
  if (name !== undefined && patterns.length > 0) return { name, patterns };
  report("error", path, `${spellKey(path)} needs a name and patterns: { name = "core", patterns = ["core/**"] }.`);
  return undefined;
};

const layers: Setting<Layer[]> = (value, path, report) => {
  const all = listOf("a list of layers", layer)(value, path, report);
  const names = new Set<string>();
  all.forEach(({ name }, index) => {
    if (names.has(name)) report("error", [...path, index], `${spellKey(path)} has two layers named "${name}".`);
    names.add(name);
  });
  return all;
};

/** A check runs when its table is there, unless the table says `enabled = false`. */
function check<Shape extends Record<string, Setting<unknown>>>(
  shape: Shape,
): Setting<{ [Key in keyof Shape]: ReturnType<Shape[Key]> } & { enabled: boolean; severity: Severity }> {
  return (value, path, report) => {
    const fields = table({ ...shape, enabled: flag(isTable(value)), severity: oneOf(["error", "warning"], "error") });
    return fields(value, path, report) as ReturnType<ReturnType<typeof check<Shape>>>;
  };
}

/** The file is sent to a model, so a repository may name only prose. */
export function isGuidelinesFile(path: string): boolean {
  return /\.(?:md|mdc|rst|txt)$/i.test(path);
}

/** `--update-baseline` writes to this path, and a repository must not be able to aim that elsewhere. */
function isJsonFileInsideRoot(path: string): boolean {
  return path.endsWith(".json") && !/^([/\\]|[a-z]:)/i.test(path) && !path.split(/[/\\]/).includes("..");
}

export const readConfig = table({
  project: table({ name: text(undefined), exclude: globs }),
  limits: table({ max_file_bytes: wholeNumber(1, 5_000_000), max_line_length: wholeNumber(1, 20_000) }),
  review: table({ guidelines: text(undefined, "the path of a .md, .rst or .txt file", isGuidelinesFile) }),
  checks: table({
    baseline: text(".callweave-baseline.json", "the path of a .json file inside the project", isJsonFileInsideRoot),
    cycles: check({
      scope: oneOf(CYCLE_SCOPES, "module"),
      provenance: oneOf(PROVENANCES, "any"),
      channels,
      min_size: wholeNumber(1, 2),
      max_cycles: wholeNumber(0, 0),
      include_type_only: flag(false),
      include_deferred: flag(false),
    }),
    layering: check({
      layers,
      edge_kind: edgeKind,
      channels,
      runtime_only: runtimeOnly,
      possible_calls: oneOf(["warning", "error", "off"], "off"),
      max_violations: wholeNumber(0, 0),
    }),
    rules,
    dead_code: check({ keep: globs }),
    churn: check({ window_days: wholeNumber(1, 90), hot_files_threshold: wholeNumber(0, 40), ignore: globs }),
    hubs: check({
      kind: oneOf(SYMBOL_KINDS, undefined),
      channels,
      min_fanin: wholeNumber(1, 60),
      max_hubs: wholeNumber(0, 0),
    }),
    complexity: check({ max: wholeNumber(1, 20) }),
  }),
});

/** The keys are spelled as in the file. */
export type Config = ReturnType<typeof readConfig>;

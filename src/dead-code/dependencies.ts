import { groupBy } from "../model/collections";
import type { ImportEdge } from "../model/graph";
import { readWorkingFile } from "../platform/working-file";
import type { DeadItem } from "./dead-code";
import type { Package, Survey } from "./survey";

/** Declared dependencies that nothing imports or names, and imported packages that nothing declares. */
export function dependencyProblems(survey: Survey): DeadItem[] {
  const importsBy = groupBy(survey.imports, ({ file }) => file);
  const { keep } = survey.project.config.config.checks.dead_code;
  const found = survey.packages.flatMap((own) => {
    const family = survey.packages.filter(({ packaging }) => packaging === own.packaging);
    const importsIn = (packages: Package[]): Map<string | undefined, ImportEdge[]> =>
      groupBy(
        packages.flatMap(({ files }) => files.flatMap((file) => importsBy.get(file) ?? [])),
        ({ specifier }) => own.packaging.importedPackage(specifier),
      );
    // A package inside another may use what the outer one installs.
    const inside = family.filter(({ folder }) => folder.startsWith(own.folder));
    const around = family.filter(({ folder }) => own.folder.startsWith(folder));
    return [
      ...unused(survey, own, [...importsIn(inside).keys()]),
      ...undeclared(survey, own, around, importsIn([own])),
    ];
  });
  return found.filter(({ id }) => !keep.includes(id));
}

function unused(
  survey: Survey,
  { dependencies, packaging, folder, files }: Package,
  imported: (string | undefined)[],
): DeadItem[] {
  const { root, unread } = survey.project;
  const isImported = (name: string): boolean =>
    imported.some((each) => each !== undefined && packaging.supplies(name, each));
  const candidates = dependencies.filter(
    ({ name, isOptional }) => !isOptional && !packaging.unimported.test(name) && !isImported(name),
  );
  if (candidates.length === 0) return [];
  // Settings name plug-ins, scripts name programs, and files that are not read import packages too.
  const manifests = new Set(dependencies.map(({ file }) => file));
  const texts = [
    ...files.flatMap((file) => survey.linesOf(file).flatMap((line) => line.match(/["'`][^"'`\s]+/g) ?? [])),
    ...unread
      .files()
      .flatMap(({ path }) => (path.startsWith(folder) && !manifests.has(path) ? (unread.text(path) ?? "") : [])),
  ];
  const words = new Set(texts.flatMap((text) => text.match(/(?:@[\w-]+\/)?[\w-]{3,}/g) ?? []));
  return [...new Map(candidates.map((each) => [each.name, each])).values()].flatMap(({ name, file }): DeadItem[] => {
    const lines = (readWorkingFile(root, file) ?? "").toLowerCase().split("\n");
    const places = lines.flatMap((text, index) =>
      text
        .replaceAll("_", "-")
        .split(/[^@\w./-]+/)
        .includes(name)
        ? index + 1
        : [],
    );
    if (places.length > 1 || [...words].some((word) => packaging.supplies(name, word))) return [];
    const why = "nothing imports it or names it, though another package may need it";
    return [{ id: `${file}::${name}`, kind: "unused_dependency", file, line: places[0] ?? 1, why }];
  });
}

function undeclared(
  survey: Survey,
  own: Package,
  around: Package[],
  imports: Map<string | undefined, ImportEdge[]>,
): DeadItem[] {
  const declared = around.flatMap(({ dependencies, name }) => [
    ...dependencies.map((each) => each.name),
    ...(name ? [name] : []),
  ]);
  const manifest = around.flatMap(({ dependencies }) => dependencies)[0]?.file;
  if (manifest === undefined) return [];
  // An alias that could not be followed starts with a folder of the project's.
  const folders = new Set(own.files.flatMap((file) => file.replace(/\.\w+$/, "").split("/")));
  return [...imports].flatMap(([name, edges]): DeadItem[] => {
    // What is imported inside a function is often optional.
    const first = edges.find(
      ({ target, broken, deferred, typeOnly, file }) =>
        !target && !broken && !deferred && !typeOnly && !survey.files.get(file)!.isTest,
    );
    if (
      name === undefined ||
      !first ||
      folders.has(name) ||
      declared.some((each) => own.packaging.supplies(each, name))
    )
      return [];
    const why = `it is imported, and ${own.dependencies[0]?.file ?? manifest} does not declare it`;
    return [
      {
        id: `${own.dependencies[0]?.file ?? manifest}::${name}`,
        kind: "undeclared_dependency",
        file: first.file,
        line: first.line,
        why,
      },
    ];
  });
}

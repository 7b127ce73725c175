/** Where a program starts, or may: each root with the reason. */
import { posix } from "node:path";
import { partsMatcher } from "../config/patterns";
import { titleOf } from "../graph/entry-points";
import { statementReaderFor } from "../languages/dynamics";
import { packagingOf } from "../languages/packaging";
import { standsForFolder } from "../languages/registry";
import { appendTo, groupBy } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { Statement } from "../model/statements";
import { markOf } from "./marks";
import type { Package, Survey } from "./survey";

export interface Root {
  id: string;
  why: string;
}

/** A file's path, or the dotted name of a module, in a command, a setting or a page. */
const PATH_IN_TEXT = /[\w@$-]+(?:[./\\][\w@$-]+)+/g;

export async function rootsOf(survey: Survey): Promise<Root[]> {
  const production = [...survey.files.values()].flatMap(({ path, isTest }) => (isTest ? [] : path));
  const judged = production.filter((path) => packagingOf(path));
  const imported = new Set(
    survey.imports.flatMap(({ file, target }) =>
      target === file || survey.files.get(file)!.isTest ? [] : (target ?? []),
    ),
  );
  const unimported = judged.filter((path) => !imported.has(path));
  return [
    ...entryPoints(survey),
    ...kept(survey, judged),
    ...survey.packages.flatMap((each) => surfaceOf(survey, each)),
    ...production
      .filter((path) => !packagingOf(path))
      .flatMap((path) => everythingIn(survey, path, "is in a language whose dead code is not judged")),
    ...judged.flatMap((path) => startedByName(survey, path)),
    ...judged.flatMap((path) => augmentations(survey, path)),
    ...namedInText(survey, unimported),
    ...inUnimportedFolders(survey, judged, imported),
    ...(await actingWhenLoaded(survey, unimported)),
  ];
}

function everythingIn(survey: Survey, outermost: string, why: string): Root[] {
  const ids = new Set([outermost]);
  for (const id of ids) {
    for (const member of survey.children.get(id) ?? []) ids.add(member.id);
    // Whoever is handed a class can call what it inherits.
    for (const { kind, to } of survey.edgesFrom.get(id) ?? []) if (kind === "inherits") ids.add(to);
  }
  return [...ids].map((id) => ({ id, why }));
}

/** The file, and all that another could take from it. */
function exportsOf(survey: Survey, file: string, why: string): Root[] {
  const isExported = ({ name, startLine }: GraphSymbol): boolean =>
    packagingOf(file)!.isExported(name, survey.linesOf(file)[startLine - 1] ?? "");
  return [
    { id: file, why },
    ...(survey.children.get(file) ?? []).filter(isExported).flatMap(({ id }) => everythingIn(survey, id, why)),
  ];
}

function entryPoints({ project, files }: Survey): Root[] {
  return project.graph
    .entryPoints()
    .filter(({ file }) => !files.get(file)!.isTest)
    .map((entry) => ({ id: entry.id, why: `is the ${entry.kind} ${titleOf(entry)} of ${entry.framework}` }));
}

function kept(survey: Survey, files: readonly string[]): Root[] {
  const { keep } = survey.project.config.config.checks.dead_code;
  const isKept = partsMatcher(keep);
  return [...files.filter(isKept), ...keep.filter((id) => survey.symbols.has(id))].flatMap((id) =>
    everythingIn(survey, id, "is listed under keep"),
  );
}

function surfaceOf(survey: Survey, { folder, files, entryFiles, isLibrary, packaging }: Package): Root[] {
  const why = `is an entry file of the package at ${folder || "the root"}`;
  const own = new Set(files);
  const servesRoutes = survey.project.graph
    .entryPoints()
    .some(
      ({ path, file }) =>
        path !== undefined &&
        own.has(file) &&
        !survey.files.get(file)!.isTest &&
        !/(?:^|\/)(?:examples?|docs?|demos?)\//.test(file.slice(folder.length)),
    );
  if (!isLibrary || servesRoutes) return entryFiles.flatMap((file) => exportsOf(survey, file, why));

  const stars = groupBy(
    survey.imports.filter(({ name, target }) => name === "*" && target),
    ({ file }) => file,
  );
  const offered = new Set(entryFiles);
  for (const file of offered) for (const { target } of stars.get(file) ?? []) offered.add(target!);
  const reason = `is public in the library at ${folder || "the root"}`;
  const passedOn = survey.imports.flatMap(({ file, target, name }) =>
    offered.has(file) && target && name ? `${target}::${name}` : [],
  );
  return [
    ...files
      .filter((file) => !survey.files.get(file)!.isTest)
      .flatMap((file) => exportsOf(survey, file, reason))
      .filter(({ id }) => {
        const { file, name, kind } = survey.symbols.get(id)!;
        return packaging.isPublic(file, kind === "module" ? "" : name, offered.has(file));
      }),
    ...passedOn.filter((id) => survey.symbols.has(id)).flatMap((id) => everythingIn(survey, id, reason)),
  ];
}

function startedByName(survey: Survey, file: string): Root[] {
  const { loadedByName, script } = packagingOf(file)!;
  if (loadedByName.test(file)) return exportsOf(survey, file, "is in a file that tools find by its name");
  const lines = survey.linesOf(file);
  return lines[0]?.startsWith("#!") || lines.some((line) => script.test(line))
    ? [{ id: file, why: "is a script" }]
    : [];
}

function augmentations(survey: Survey, file: string): Root[] {
  const lines = packagingOf(file)!.augmentingLines?.(survey.linesOf(file));
  return (survey.children.get(file) ?? [])
    .filter(({ line }) => lines?.has(line))
    .flatMap(({ id }) => everythingIn(survey, id, "adds to what is declared elsewhere"));
}

/** Each file is known by its last two names, with and without its ending: `shop/urls`, `shop.urls`, `urls.py`. */
function namedInText(survey: Survey, files: readonly string[]): Root[] {
  const byWords = new Map<string, string[]>();
  for (const file of files) {
    const names = file
      .replace(/\.\w+$/, "")
      .split("/")
      .slice(0, standsForFolder(file) ? -1 : undefined);
    for (const words of [names.slice(-2).join(" "), `${names.at(-1)} ${posix.extname(file).slice(1)}`])
      appendTo(byWords, words, file);
  }
  const { unread } = survey.project;
  /** A file, or the definition in it that the text goes on to name. */
  const roots = new Map<string, string>();
  const search = (path: string, text: string): void => {
    for (const [spelled] of text.matchAll(PATH_IN_TEXT)) {
      const names = spelled.split(/[./\\]/);
      for (let at = 1; at < names.length; at++)
        for (const file of byWords.get(`${names[at - 1]} ${names[at]}`) ?? [])
          if (file !== path)
            roots.set(survey.symbols.has(`${file}::${names[at + 1]}`) ? `${file}::${names[at + 1]}` : file, path);
    }
  };
  for (const { path } of unread.files()) search(path, unread.text(path) ?? "");
  const importLines = new Set(survey.imports.map(({ file, line }) => `${line} ${file}`));
  for (const { path, isTest } of survey.files.values()) {
    if (isTest) continue;
    const code = survey
      .linesOf(path)
      .filter(
        (line, index) => /["'`]/.test(line) && !/\bfrom\s+["']/.test(line) && !importLines.has(`${index + 1} ${path}`),
      );
    search(path, code.flatMap((line) => line.match(/(["'`]).*?\1/g) ?? []).join("\n"));
  }
  return [...roots].flatMap(([id, namer]) =>
    survey.files.has(id)
      ? exportsOf(survey, id, `is in a file that nothing imports and that ${namer} names`)
      : everythingIn(survey, id, `is named in ${namer}`),
  );
}

/** Plug-ins, jobs and handlers lie in folders that something lists. Code that was merely left behind lies among used code. */
function inUnimportedFolders(survey: Survey, files: readonly string[], imported: ReadonlySet<string>): Root[] {
  const folders = groupBy(
    files.filter((file) => !standsForFolder(file)),
    (file) => posix.dirname(file),
  );
  return [...folders].flatMap(([folder, inside]) => {
    const names = inside.map((file) => new Set(survey.children.get(file)?.map(({ name }) => name)));
    const shared = [...names[0]!].filter(
      (name) => names.filter((each) => each.has(name)).length > Math.max(1, inside.length / 2),
    );
    if (shared.length === 0 || inside.some((file) => imported.has(file))) return [];
    const why = `is in ${folder}/, whose files nothing imports and most of which define ${shared[0]}`;
    // A framework that takes a class of its own kind from each file calls no function beside it.
    const heirs = survey.project.graph.heirsOfOutsideTypes();
    const takesClass = shared.some(
      (name) => inside.filter((file) => heirs.has(`${file}::${name}`)).length > inside.length / 2,
    );
    const isTaken = ({ id }: Root): boolean => {
      const { kind, name, parent, file } = survey.symbols.get(id)!;
      return !takesClass || kind !== "function" || parent !== file || shared.includes(name);
    };
    return inside.flatMap((file) => exportsOf(survey, file, why).filter(isTaken));
  });
}

/** A file that does something as it loads is there to be loaded, by a person or by a framework that finds it. */
async function actingWhenLoaded(survey: Survey, files: readonly string[]): Promise<Root[]> {
  const outsideHeirs = survey.project.graph.heirsOfOutsideTypes();
  const reader = await statementReaderFor(files);
  const acts = ({ role, depth, calls, binds, stores }: Statement): boolean =>
    role === "code" && depth === 0 && binds.length === 0 && calls.length + stores.length > 0;
  return files.flatMap((file): Root[] => {
    const definitions = survey.children.get(file) ?? [];
    const registers = definitions.some((each) => outsideHeirs.has(each.id) || markOf(survey, each) !== undefined);
    if (!registers && !reader.statements(file, survey.project.readSource(file)).some(acts)) return [];
    // Whoever loads it may read its variables.
    const ids = [file, ...definitions.flatMap(({ id, kind }) => (kind === "variable" ? id : []))];
    return ids.map((id) => ({
      id,
      why: "is in a file that does something when it is loaded, so it may be a script or be found by a framework",
    }));
  });
}

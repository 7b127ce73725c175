/** Real packages, each with edits that may break it and a judge of whether one does that is not Callweave. */
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import ts from "typescript";
import { npmPackage } from "../support/packages";
import { checkOutPythonProject, type PythonProject } from "../support/python-projects";

export interface Seed {
  kind: string;
  name: string;
  file: string;
  /** The lines that `text` replaces. */
  line: number;
  endLine: number;
  text: string;
}

export interface Subject {
  seeds: Seed[];
  /** Called while the files hold the seed. */
  isBroken(seed: Seed): boolean;
}

const BROKEN = 42;

/** The judge is the project's own test suite. */
export function pythonSubject(project: PythonProject, folder: string): Subject {
  const { root, python, env } = checkOutPythonProject(project, folder);
  const source = join(root, project.sourceFolder, project.name);
  const listed = execFileSync(python, [join(__dirname, "seed.py"), root, source], { maxBuffer: 1 << 28 });
  const steady = project.flakyTests ? ["-k", `not (${project.flakyTests})`] : [];
  const judge = (name: string): number | null =>
    spawnSync(python, [join(__dirname, "judge.py"), name, ...steady], { cwd: root, env, timeout: 120_000 }).status;
  const seeds = JSON.parse(String(listed)) as Seed[];
  if (judge("nothing_is_seeded") !== 0) throw new Error(`The tests of ${project.name} fail.`);
  return { seeds, isBroken: ({ name }) => judge(name) === BROKEN };
}

/** The judge is the TypeScript compiler: a file that names the symbol gets an error that it did not have. */
export function typescriptSubject(name: string, version: string, folder: string): Subject {
  cpSync(join(npmPackage(name, version), "src"), join(folder, "src"), { recursive: true });
  const files = ts.sys.readDirectory(folder, [".ts"]);
  const read = (file: string): string => readFileSync(file, "utf8");
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getScriptFileNames: () => files,
    getScriptVersion: (file) => (files.includes(file) ? read(file) : ""),
    getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(read(file)),
    getCompilationSettings: () => ({
      strict: true,
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.Preserve,
      types: [],
    }),
    getDefaultLibFileName: ts.getDefaultLibFilePath,
  });
  const errorsIn = (file: string): number => service.getSemanticDiagnostics(file).length;
  const known = new Map(files.map((file) => [file, errorsIn(file)]));
  const seeds = files.flatMap((file) => typescriptSeeds(relative(folder, file).replaceAll("\\", "/"), read(file)));
  const mayUse = (file: string, seed: Seed): boolean => seed.name === "constructor" || read(file).includes(seed.name);
  return { seeds, isBroken: (seed) => files.some((file) => mayUse(file, seed) && errorsIn(file) > known.get(file)!) };
}

function typescriptSeeds(file: string, text: string): Seed[] {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  const lineAt = (offset: number): number => source.getLineAndCharacterOfPosition(offset).line + 1;
  const nodes = source.statements.flatMap((node) => [node, ...(ts.isClassDeclaration(node) ? node.members : [])]);
  return nodes.flatMap((node): Seed[] => {
    const isFunction =
      ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isConstructorDeclaration(node);
    if (!isFunction && !ts.isClassDeclaration(node) && !ts.isInterfaceDeclaration(node)) return [];
    const name = node.name?.getText() ?? "constructor";
    // Changing one of several overloads gives an error at the definition, whoever calls it.
    const namesakes = nodes.filter((each) => each.parent === node.parent && each.kind === node.kind);
    const nameOf = (each: ts.Node): string => (each as ts.NamedDeclaration).name?.getText() ?? "constructor";
    if (namesakes.filter((each) => nameOf(each) === name).length > 1) return [];
    const seed = (kind: string, from: number, to: number, insert: string): Seed => {
      const [start, end] = [text.lastIndexOf("\n", from - 1) + 1, text.indexOf("\n", to)];
      return {
        kind,
        name,
        file,
        line: lineAt(from),
        endLine: lineAt(to),
        text: text.slice(start, from) + insert + text.slice(to, end),
      };
    };
    const seeds = node.name
      ? [seed("rename", node.name.end, node.name.end, "Renamed"), seed("remove", node.getStart(), node.end, "")]
      : [];
    if (!isFunction || node.parameters.some((each) => each.name.getText() === "this")) return seeds;
    const { parameters, body } = node;
    const required = parameters.filter((each) => !each.questionToken && !each.initializer && !each.dotDotDotToken);
    const at = required.at(-1)?.end ?? parameters.pos;
    seeds.push(seed("add parameter", at, at, required.length > 0 ? ", seeded: any" : "seeded: any,"));
    const last = parameters.at(-1);
    if (last && body && ts.isIdentifier(last.name) && !last.modifiers) {
      const local = `const ${last.name.text}: ${last.type?.getText() ?? "any"} = null as any;`;
      const between = text.slice(parameters.end, body.getStart() + 1);
      seeds.push(seed("drop parameter", last.getStart(), body.getStart() + 1, between + local));
    }
    return seeds;
  });
}

import ts from "typescript";
import { Project } from "./language-service";

export interface Seed {
  kind: string;
  title: string;
  edits: { path: string; before: string; after: string }[];
  isBreaking(): boolean;
}

/** Renames or removes a member where it is declared, or takes away the default export of a file that is loaded lazily. */
export function typescriptSeeds(root: string): Seed[] {
  const project = new Project(root);
  const sources = project.files.map((file) => project.service.getProgram()!.getSourceFile(file)!);
  const known = new Map<string, number>();
  const errorsIn = (file: string): number => project.service.getSemanticDiagnostics(file).length;

  /** It breaks if one of the users gets an error that it did not have. */
  function seed(kind: string, node: ts.Node, end: number, insert: string, usersOf: () => string[]): Seed {
    const { fileName, text } = node.getSourceFile();
    const after = text.slice(0, node.getStart()) + insert + text.slice(end);
    const { file: path, line } = project.placeOf(node);
    const isBreaking = (): boolean => {
      const users = [...new Set(usersOf())];
      for (const file of users) if (!known.has(file)) known.set(file, errorsIn(file));
      project.edited.set(fileName, after);
      const isBroken = users.some((file) => errorsIn(file) > known.get(file)!);
      project.edited.clear();
      return isBroken;
    };
    const title = `${path}:${line} ${insert ? "rename" : "remove"} ${text.slice(node.getStart(), end).split("\n")[0]}`;
    return { kind, title, edits: [{ path, before: text, after }], isBreaking };
  }

  const members = project.members().flatMap(({ kind, name }) => {
    const { parent } = name;
    const { fileName, text } = name.getSourceFile();
    const offset = name.getStart();
    const usersOf = (): string[] =>
      project.referencesTo(project.nodeAt(fileName, offset)).map((node) => node.getSourceFile().fileName);
    const renamed = `${name.text}Renamed${ts.isShorthandPropertyAssignment(parent) ? `: ${name.text}` : ""}`;
    const end = parent.end + Number(text[parent.end] === ",");
    return [seed(kind, name, name.end, renamed, usersOf), seed(kind, parent, end, "", usersOf)];
  });
  const defaults = sources.flatMap((source) =>
    source.statements.flatMap((statement) => {
      const keywords = /^export default (?=function \w|\w+;?$)/.exec(statement.getText())?.[0];
      const stem = /([^/]+?)(?:\/index)?\.tsx?$/.exec(source.fileName)![1]!;
      const loaders = keywords
        ? sources.filter(({ text }) => text.match(/import\([^)]*\)/g)?.some((each) => each.includes(stem)))
        : [];
      const usersOf = (): string[] => loaders.map(({ fileName }) => fileName);
      return loaders.length === 0
        ? []
        : seed("default export", statement, statement.getStart() + keywords!.length, "", usersOf);
    }),
  );
  return [...members, ...defaults];
}

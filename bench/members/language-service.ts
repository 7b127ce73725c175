/** The TypeScript language service on a project, as the judge of what a member is and what refers to it. */
import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import ts from "typescript";

export const MEMBER_KINDS = ["property", "prop", "enum member", "constant key", "result key"] as const;

export interface Member {
  kind: (typeof MEMBER_KINDS)[number];
  name: ts.Identifier;
}

export class Project {
  readonly service: ts.LanguageService;
  readonly files: string[];
  /** Texts that stand in for those on disk. */
  readonly edited = new Map<string, string>();

  constructor(readonly root: string) {
    const config = ["tsconfig.app.json", "tsconfig.json"].map((name) => join(root, name)).find(existsSync)!;
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
    const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(config, {}, host)!;
    this.files = fileNames.filter((file) => /(?<!\.d)\.tsx?$/.test(file));
    this.service = ts.createLanguageService({
      ...ts.sys,
      useCaseSensitiveFileNames: () => true,
      getCurrentDirectory: () => root,
      getScriptFileNames: () => fileNames,
      getScriptVersion: (file) => this.edited.get(file) ?? "",
      // A package's declarations may refer to a file that it does not ship.
      getScriptSnapshot: (file) =>
        existsSync(file)
          ? ts.ScriptSnapshot.fromString(this.edited.get(file) ?? readFileSync(file, "utf8"))
          : undefined,
      getCompilationSettings: () => options,
      getDefaultLibFileName: ts.getDefaultLibFilePath,
    });
  }

  pathOf(file: string): string {
    return relative(this.root, file).replaceAll("\\", "/");
  }

  /** With the line from 1. */
  placeOf(node: ts.Node): { file: string; line: number; column: number } {
    const source = node.getSourceFile();
    const { line, character } = source.getLineAndCharacterOfPosition(node.getStart());
    return { file: this.pathOf(source.fileName), line: line + 1, column: character };
  }

  nodeAt(file: string, offset: number): ts.Node {
    let node: ts.Node = this.service.getProgram()!.getSourceFile(file)!;
    for (;;) {
      const inner = node.forEachChild((child) =>
        child.getStart() <= offset && offset < child.end ? child : undefined,
      );
      if (!inner) return node;
      node = inner;
    }
  }

  /** The places that name it as a member. The service also lists the local that a shorthand key or a pattern shares its name with. */
  referencesTo(name: ts.Node): ts.Node[] {
    const groups = this.service.findReferences(name.getSourceFile().fileName, name.getStart()) ?? [];
    const nodes = groups
      .flatMap(({ references }) => references)
      .filter(({ fileName }) => this.files.includes(fileName))
      .map(({ fileName, textSpan }) => this.nodeAt(fileName, textSpan.start));
    return [...new Set(nodes)].filter((node) => node !== name && namesMember(node));
  }

  members(): Member[] {
    const program = this.service.getProgram()!;
    const members: Member[] = [];
    const visit = (node: ts.Node): void => {
      const kind = kindOf(node, program.getTypeChecker());
      const { name } = node as ts.NamedDeclaration;
      if (kind && name && ts.isIdentifier(name)) members.push({ kind, name });
      node.forEachChild(visit);
    };
    for (const file of this.files) visit(program.getSourceFile(file)!);
    return members;
  }
}

function namesMember(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isStringLiteralLike(node)) return true;
  if (ts.isQualifiedName(parent)) return parent.right === node;
  if (ts.isBindingElement(parent))
    return ts.isObjectBindingPattern(parent.parent) && (parent.propertyName ?? parent.name) === node;
  const isMember = [
    ts.isPropertyAccessExpression,
    ts.isObjectLiteralElement,
    ts.isTypeElement,
    ts.isClassElement,
    ts.isJsxAttribute,
  ];
  return isMember.some((is) => is(parent)) && (parent as ts.NamedDeclaration).name === node;
}

function kindOf(node: ts.Node, checker: ts.TypeChecker): Member["kind"] | undefined {
  if (ts.isEnumMember(node)) return "enum member";
  if (ts.isPropertyDeclaration(node)) return "property";
  if (ts.isPropertySignature(node)) {
    const owner = ts.isTypeLiteralNode(node.parent) ? node.parent.parent : node.parent;
    const isProps = /Props$/.test((owner as ts.NamedDeclaration).name?.getText() ?? "");
    return isProps || (ts.isParameter(owner) && node.getSourceFile().fileName.endsWith("x")) ? "prop" : "property";
  }
  if (!ts.isPropertyAssignment(node) && !ts.isShorthandPropertyAssignment(node)) return undefined;
  let literal: ts.Node = node.parent;
  const isAround = [ts.isPropertyAssignment, ts.isObjectLiteralExpression, ts.isParenthesizedExpression];
  const isConst = (each: ts.Node): boolean => ts.isAsExpression(each) && each.type.getText() === "const";
  while ([...isAround, isConst].some((is) => is(literal.parent))) literal = literal.parent;
  const { parent } = literal;
  if (ts.isVariableDeclaration(parent))
    return parent.type || !ts.isIdentifier(parent.name) ? undefined : "constant key";
  const isResult = ts.isReturnStatement(parent) || ts.isArrowFunction(parent);
  return isResult && !checker.getContextualType(literal as ts.Expression) ? "result key" : undefined;
}

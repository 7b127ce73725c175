import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import type { CompilerReport, Definition } from "../benchmark";

type Definitions = Required<Pick<CompilerReport, "functions" | "classes">>;

/** The name that it is declared with or assigned to, and the node that holds both. */
function namingOf(node: ts.Node): { name: ts.Node | undefined; whole: ts.Node } {
  if (ts.isConstructorDeclaration(node)) return { name: node.getFirstToken(), whole: node };
  if (!ts.isExpression(node)) return { name: ts.getNameOfDeclaration(node as ts.Declaration), whole: node };
  const { parent } = node;
  if (ts.isVariableDeclaration(parent) || ts.isPropertyAssignment(parent) || ts.isPropertyDeclaration(parent))
    return { name: parent.name, whole: parent };
  if (!ts.isBinaryExpression(parent) || parent.operatorToken.kind !== ts.SyntaxKind.EqualsToken)
    return { name: undefined, whole: node };
  const assigned = ts.isPropertyAccessExpression(parent.left) ? parent.left.name : parent.left;
  const name = assigned.getText() === "exports" ? (node as ts.FunctionExpression).name : assigned;
  return { name, whole: parent };
}

export function definitionsIn(folder: string, files: string[]): Definitions {
  const found: Definitions = { functions: [], classes: [] };
  for (const file of files) {
    const source = ts.createSourceFile(file, readFileSync(join(folder, file), "utf8"), ts.ScriptTarget.Latest, true);
    const lineAt = (offset: number): number => source.getLineAndCharacterOfPosition(offset).line + 1;
    const definitionOf = (node: ts.Node): Definition[] => {
      const { name, whole } = namingOf(node);
      if (!name) return [];
      const [line, start, end] = [lineAt(name.getStart()), lineAt(whole.getStart()), lineAt(whole.end)];
      return [{ file, name: name.getText(), line, start, end }];
    };
    const visit = (node: ts.Node): void => {
      if (ts.isFunctionLike(node)) found.functions.push(...definitionOf(node));
      if (ts.isClassLike(node)) {
        const constructors = node.members.filter(ts.isConstructorDeclaration).flatMap(definitionOf);
        found.classes.push(...definitionOf(node).map((each) => ({ ...each, constructors })));
      }
      node.forEachChild(visit);
    };
    visit(source);
  }
  return found;
}

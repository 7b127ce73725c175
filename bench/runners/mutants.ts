/** Small edits that keep a file valid, found with TypeScript's parser and so apart from Callweave's own. */
import ts from "typescript";

export interface Mutant {
  file: string;
  line: number;
  kind: "condition" | "return" | "literal" | "constant";
  text: string;
}

export function mutantsOf(file: string, text: string): (() => Mutant)[] {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  const found: (() => Mutant)[] = [];
  const add = (kind: Mutant["kind"], node: ts.Node, replacement: string): void => {
    const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    found.push(() => ({ file, line, kind, text: text.slice(0, node.getStart()) + replacement + text.slice(node.end) }));
  };
  const visit = (node: ts.Node, isInFunction: boolean): void => {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isTypeNode(node)) return;
    if (ts.isCallExpression(node) && /^(require|import)$/.test(node.expression.getText())) return;
    const isValue =
      !node.parent || !(ts.isExpressionStatement(node.parent) || (node.parent as ts.NamedDeclaration).name === node);
    if (isInFunction && ts.isIfStatement(node)) add("condition", node.expression, `!(${node.expression.getText()})`);
    else if (isInFunction && ts.isReturnStatement(node) && node.expression) add("return", node.expression, "undefined");
    else if (ts.isNumericLiteral(node) && isValue)
      add(isInFunction ? "literal" : "constant", node, String(Number(node.text) + 1));
    else if (ts.isStringLiteral(node) && isValue)
      add(isInFunction ? "literal" : "constant", node, JSON.stringify(`${node.text}x`));
    ts.forEachChild(node, (child) => visit(child, isInFunction || ts.isFunctionLike(node)));
  };
  visit(source, false);
  return found;
}

import { EXTERNAL, NULL } from "../../model/expressions";
import type { FileFacts } from "../../model/facts";
import { FALSE, TRUE } from "../support/constants";
import { byNodeType } from "../support/file-walk";
import type { SyntaxTree } from "../support/syntax-tree";
import {
  visitAssignment,
  visitAugmentedAssignment,
  visitDeletion,
  visitOuterNames,
  visitTypeAlias,
  visitWalrus,
} from "./assignments";
import { visitCall } from "./calls";
import { visitClass } from "./classes";
import { visitDictionary, visitSequence } from "./containers";
import {
  visitAssert,
  visitFor,
  visitIf,
  visitRaise,
  visitReturn,
  visitTry,
  visitWhile,
  visitWith,
} from "./control-flow";
import { visitAwait, visitComprehension, visitName, visitSubscript, visitYield } from "./expressions";
import { Walk, visitChildren, type Handler } from "./walk";
import { finishOverloads, visitFunction, visitLambda } from "./functions";
import { visitImport, visitImportFrom } from "./imports";
import { docstringOf } from "./literals";
import {
  visitBinaryOperator,
  visitBooleanOperator,
  visitComparison,
  visitConditional,
  visitNot,
  visitUnaryOperator,
} from "./operators";
import { visitMatch } from "./patterns";
import { visitString } from "./strings";

const HANDLERS: Record<string, Handler> = {
  "identifier attribute": visitName,
  call: visitCall,
  subscript: visitSubscript,
  "string concatenated_string": visitString,
  "integer float ellipsis": () => EXTERNAL,
  true: () => TRUE,
  false: () => FALSE,
  none: () => NULL,
  slice: (walk, node) => {
    visitChildren(walk, node);
    return EXTERNAL;
  },
  "parenthesized_expression type list_splat dictionary_splat parenthesized_list_splat": (walk, node) =>
    walk.visit(node.firstChild),
  await: visitAwait,
  "list set tuple expression_list": visitSequence,
  dictionary: visitDictionary,
  "list_comprehension set_comprehension dictionary_comprehension generator_expression": visitComprehension,
  binary_operator: visitBinaryOperator,
  unary_operator: visitUnaryOperator,
  comparison_operator: visitComparison,
  boolean_operator: (walk, node) => visitBooleanOperator(walk, node),
  not_operator: visitNot,
  conditional_expression: visitConditional,
  named_expression: visitWalrus,
  lambda: visitLambda,
  yield: visitYield,
  keyword_argument: (walk, node) => walk.visit(node.field("value")),

  assignment: visitAssignment,
  augmented_assignment: visitAugmentedAssignment,
  type_alias_statement: visitTypeAlias,
  delete_statement: visitDeletion,
  "global_statement nonlocal_statement": visitOuterNames,
  import_statement: visitImport,
  "import_from_statement future_import_statement": visitImportFrom,
  function_definition: visitFunction,
  class_definition: visitClass,
  decorated_definition: (walk, node) => walk.visit(node.field("definition")),
  if_statement: visitIf,
  for_statement: visitFor,
  while_statement: visitWhile,
  try_statement: visitTry,
  with_statement: visitWith,
  match_statement: visitMatch,
  return_statement: visitReturn,
  raise_statement: visitRaise,
  assert_statement: visitAssert,
};

const handlerFor = byNodeType(HANDLERS);

export function extract(tree: SyntaxTree, path: string): FileFacts {
  const walk = new Walk(tree, path, handlerFor);
  walk.visit(tree.root);
  finishOverloads(walk);
  if (/^if \(?__name__ == ["']__main__["']/m.test(tree.source)) walk.builder.at(0).isScript = true;
  for (const finish of walk.atEnd) finish();
  const stars = walk.starImports.length > 0 ? walk.starImports : undefined;
  return walk.builder.finish({
    doc: docstringOf(tree.root),
    starImports: stars,
    starExports: stars,
    publicNames: walk.publicNames,
  });
}

import { enclosing, oneOf, type ProofRules } from "../support/proof";
import type { SyntaxNode } from "../support/syntax-tree";

/** PHP has thousands of functions. These are the families that projects write stand-ins for. */
const BUILT_IN =
  /^(?:(?:array|str|mb|is|json|hash|random|password|preg|ctype|file|stream|get|ob|curl|session|iconv)_\w+|str\w+|time|date|header\w*|count|fdiv|intdiv|Stringable|Attribute|\w*(?:Type|Value)Error|JsonException)$/;
const isSmallInterface = oneOf("Countable Stringable JsonSerializable ArrayAccess Iterator IteratorAggregate");

export const phpProof: ProofRules = {
  title: "PHP",
  checksArguments: "run",
  names: "packages",
  isBuiltIn: (name) => BUILT_IN.test(name),
  isUniversalMember: (name) => /^(?:__\w+|cases|from|tryFrom|\$name|\$value)$/.test(name),
  // An interface gives a class no code.
  baseLacks: (base, member) => (isSmallInterface(base) || base.endsWith("Interface")) && !/^[A-Z_]+$/.test(member),
  mayPatchOutside: (path) => /stub|polyfill|compat|override/i.test(path),
  demandsAbstract: true,
  ignoresCase: true,
  loadsClassesLazily: true,
  calls: { ignoreExtraArguments: true },
  caveats: {
    function_call_expression(node, notes) {
      const name = node.firstChild!.text.replace(/^\\/, "");
      if (/^(?:(?:function|method|class|interface|property)_exists|is_callable|defined|isset)$/.test(name))
        notes.guard("failure", statementAround(node));
      if (/^(?:class_alias|eval|define|spl_autoload_register)$/.test(name)) notes.generator(node);
    },
    member_call_expression(node, notes) {
      if (node.field("name")?.text.startsWith("expectException"))
        notes.guard(
          "failure",
          enclosing(node, ({ type }) => type === "compound_statement"),
        );
    },
    catch_clause(node, notes) {
      if (/\b(?:ArgumentCount|Type)?Error\b/.test(node.field("type")?.text ?? "")) notes.guard("failure", node.parent!);
    },
    method_declaration(node, notes) {
      const name = node.field("name");
      if (/^__(?:call|callStatic|get)$/.test(name?.text ?? "")) notes.generator(name!);
    },
    "class_declaration trait_declaration"(node, notes) {
      if (node.type === "trait_declaration" || node.child("abstract_modifier"))
        notes.mark(node.field("name"), "abstract");
    },
    use_as_clause: (node, notes) => notes.generator(node),
  },
};

function statementAround(node: SyntaxNode): SyntaxNode {
  return enclosing(node, ({ type }) => type.endsWith("_statement") || type === "else_if_clause");
}

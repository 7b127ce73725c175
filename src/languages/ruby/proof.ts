import { enclosing, oneOf, type ProofRules } from "../support/proof";
import type { SyntaxNode } from "../support/syntax-tree";
import { MACROS, symbolText } from "./definitions";

const isCoreConstant = oneOf(`Object Kernel Module Class String Symbol Integer Float Numeric Array Hash Set Range Regexp
  Time Date DateTime File Dir IO Proc Method Struct Data Comparable Enumerable Enumerator Exception Thread Mutex Queue
  Monitor Process Signal Random Logger Timeout Tempfile StringIO URI JSON YAML CGI ERB Base64 Digest Pathname NilClass
  TrueClass FalseClass StandardError ArgumentError KeyError TypeError RangeError IOError EOFError FrozenError`);
/** Of `Object`, `Kernel` and `Class`, with what Active Support adds to them. */
const isObjectMember =
  oneOf(`to_s inspect hash eql? dup clone freeze tap then class method methods send display name new
  allocate format sprintf printf print puts p pp warn raise fail open load require select system exec exit abort sleep
  rand loop lambda proc test trap catch throw caller binding gets extend include included extended inherited prepend
  constants to_enum enum_for to_json to_yaml as_json to_param to_query try blank? present? presence in? with`);
const isPlainMacro = oneOf(`private public protected private_constant private_class_method public_class_method
  module_function require require_relative autoload freeze raise undef_method remove_method deprecate_constant`);
const DEFINES = /^(?:define_(?:singleton_)?method|(?:class|module|instance)_(?:eval|exec)|const_set|eval)$/;
const MISSING_NAME = /\b(?:NoMethod|Name|Argument|Load)Error\b/;

export const rubyProof: ProofRules = {
  title: "Ruby",
  checksArguments: "run",
  names: "packages",
  isBuiltIn: (name) => isCoreConstant(name) || isObjectMember(name),
  isUniversalMember: (name) => isObjectMember(name) || !/^\w/.test(name),
  baseLacks: (base, member) =>
    /^(?:Standard|Runtime|Argument)Error$/.test(base) && !/message|backtrace|cause|exception/.test(member),
  mayPatchOutside: (path) => /initializers|patch|[/_]ext(?:ensions?)?[/.]|compat|backport|vendor|helper\.rb/.test(path),
  calls: { gatherNamed: true },
  caveats: {
    call(node, notes) {
      const [name, list] = [node.field("method")?.text ?? "", node.field("arguments")];
      const isMacro =
        !node.field("receiver") && /^(?:class|module|singleton_class)$/.test(node.parent!.parent?.type ?? "");
      const isMixedInLate = /^(?:include|prepend|extend)$/.test(name) && !isMacro;
      if (DEFINES.test(name) || isMixedInLate || (isMacro && !isPlainMacro(name) && !Object.hasOwn(MACROS, name)))
        notes.generator(node);
      if (/^(?:respond_to|(?:method|const)_defined)\?$/.test(name))
        notes.guard("failure", statementAround(node), list?.firstChild && symbolText(list.firstChild));
      if (/^(?:assert_raises?|must_raise|raise_error)$/.test(name)) notes.guard("failure", statementAround(node));
    },
    unary(node, notes) {
      if (node.child("defined?")) notes.guard("failure", statementAround(node));
    },
    rescue(node, notes) {
      if (MISSING_NAME.test(node.field("exceptions")?.text ?? "")) notes.guard("failure", node.parent!);
    },
    rescue_modifier: (node, notes) => notes.guard("failure", node),
    singleton_method(node, notes) {
      if (node.field("name")?.text === "const_missing") notes.generator(node);
    },
    argument_list(node, notes) {
      const isUncounted = ({ type, firstChild }: SyntaxNode): boolean =>
        type === "forward_argument" || (type === "pair" && firstChild?.type !== "hash_key_symbol");
      if (node.children.some(isUncounted)) notes.guard("arguments", node.parent!);
    },
  },
};

function statementAround(node: SyntaxNode): SyntaxNode {
  return enclosing(node, ({ parent }) => /^(?:program|body_statement|block_body|then|else|begin)$/.test(parent!.type));
}

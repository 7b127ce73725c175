import { type CaveatNotes, enclosing, oneOf, type ProofRules } from "../support/proof";
import { AFTER, SyntaxNode } from "../support/syntax-tree";
import { lastName } from "./known-names";
import { stringValue } from "./literals";

const isPlainBuiltIn = oneOf(`abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr
  classmethod compile complex copyright credits delattr dict dir divmod enumerate eval exec exit filter float format
  frozenset getattr globals hasattr hash help hex id input int isinstance issubclass iter len license list locals map
  max memoryview min next object oct open ord pow print property quit range repr reversed round set setattr slice sorted
  staticmethod str sum super tuple type vars zip basestring cmp execfile long raw_input unichr unicode xrange _
  Ellipsis NotImplemented BaseException BaseExceptionGroup Exception ExceptionGroup GeneratorExit KeyboardInterrupt
  StopAsyncIteration StopIteration SystemExit Warning`);
const isErrorStem = oneOf(`Arithmetic Assertion Attribute BlockingIO BrokenPipe Buffer ChildProcess Connection
  ConnectionAborted ConnectionRefused ConnectionReset EOF Environment FileExists FileNotFound FloatingPoint IO Import
  Indentation Index Interrupted IsADirectory Key Lookup Memory ModuleNotFound Name NotADirectory NotImplemented OS
  Overflow Permission ProcessLookup PythonFinalization Recursion Reference Runtime Syntax System Tab Timeout Type
  UnboundLocal Unicode UnicodeDecode UnicodeEncode UnicodeTranslate Value Windows ZeroDivision Bytes Deprecation
  Encoding Future PendingDeprecation Resource User`);
const isErrorMember = oneOf("args with_traceback add_note errno strerror filename filename2 msg name code");
const makesNames = oneOf("setattr globals locals vars exec");
const SPECIAL = /^__\w+__$/;

function isBuiltIn(name: string): boolean {
  return isPlainBuiltIn(name) || SPECIAL.test(name) || isErrorStem(/^(\w+)(?:Error|Warning)$/.exec(name)?.[1] ?? "");
}

export const pythonProof: ProofRules = {
  title: "Python",
  checksArguments: "run",
  names: "imports",
  isBuiltIn,
  baseLacks: (base, member) =>
    /(?:Error|Exception)$/.test(base) && isBuiltIn(base) && !isErrorMember(member) && !SPECIAL.test(member),
  submodules(path, name) {
    const stem = path.replace(/__init__\.py$/, name);
    return stem === path ? [] : [`${stem}.py`, `${stem}/__init__.py`];
  },
  unsubstituted: ["__new__", "__init_subclass__", "__post_init__"],
  caveats: {
    call(node, notes) {
      const name = lastName(node.field("function")!).text;
      if (makesNames(name)) notes.generator(statementAround(node));
      if (/^(?:raises|assertRaises\w*|suppress)$/.test(name)) notes.guard("failure", statementAround(node));
      if (name === "hasattr" || name === "getattr")
        notes.guard("failure", statementAround(node), stringValue(node.field("arguments")?.children[1]));
    },
    attribute(node, notes) {
      if (lastName(node).text === "__dict__") notes.generator(statementAround(node));
    },
    except_clause(node, notes) {
      const caught = node.children.filter(({ type }) => type !== "block").map(({ text }) => text);
      if (/\b(?:Import|ModuleNotFound|Attribute|Name|Type)Error\b/.test(caught.join()))
        notes.guard("failure", node.parent!.field("body") ?? node);
    },
    decorator(node, notes) {
      if (node.firstChild && lastName(node.firstChild).text === "abstractmethod")
        notes.mark(node.parent!.field("definition")?.field("name"), "demanded");
    },
    function_definition(node, notes) {
      if (node.field("name")?.text === "__getattr__" && node.parent!.type === "module") noteAnswers(node, notes);
    },
  },
};

function statementAround(node: SyntaxNode): SyntaxNode {
  return enclosing(node, ({ type, parent }) => type === "elif_clause" || /^(?:block|module)$/.test(parent!.type));
}

/** One that only compares its parameter with literals, and raises for the rest, answers just those. */
function noteAnswers(definition: SyntaxNode, { caveats }: CaveatNotes): void {
  const [list, body] = [definition.field("parameters")?.firstChild, definition.field("body")];
  if (!list || !body) return;
  const { tree, row } = body;
  const nodes = Array.from({ length: tree.cell(row, AFTER) - row }, (_, at) => new SyntaxNode(tree, row + at));
  const isLiteral = (node: SyntaxNode): boolean =>
    stringValue(node) !== undefined || (/^(?:tuple|list|set)$/.test(node.type) && node.children.every(isLiteral));
  const isHarmless = (use: SyntaxNode): boolean =>
    statementAround(use).type === "raise_statement" ||
    (use.parent!.type === "comparison_operator" &&
      /^(?:==|in)$/.test(use.next?.type ?? "") &&
      use.parent!.children.slice(1).every(isLiteral));
  const uses = nodes.filter(({ type, text }) => type === "identifier" && text === (list.firstChild ?? list).text);
  const refuses = nodes.some(
    ({ type, firstChild }) => type === "raise_statement" && firstChild?.text.startsWith("AttributeError"),
  );
  if (refuses && uses.every(isHarmless)) caveats.answered = nodes.flatMap((node) => stringValue(node) ?? []);
}

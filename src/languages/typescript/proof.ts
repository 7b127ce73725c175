import { enclosing, oneOf, type ProofRules } from "../support/proof";
import type { SyntaxNode } from "../support/syntax-tree";
import { hostLacks } from "./host-attributes";

/** Those of browsers, test runners and TypeScript that projects often define for themselves, and Node does not have. */
const isOtherGlobal = oneOf(`window document self location history navigator localStorage sessionStorage name close
  open print requestAnimationFrame cancelAnimationFrame requestIdleCallback reportError Node Element Text Range Image
  Worker WebSocket XMLHttpRequest EventSource EventListener ResizeObserver IntersectionObserver MutationObserver require
  module exports __dirname __filename describe it test expect beforeEach afterEach beforeAll afterAll jest vi Awaited
  Partial Required Readonly Record Pick Omit Exclude Extract NonNullable NoInfer Parameters ReturnType InstanceType
  ConstructorParameters PromiseLike ArrayLike Iterable Iterator AsyncIterable AsyncIterator Disposable AsyncDisposable
  PropertyKey RequestInit HeadersInit BodyInit`);
const PLAIN_KIND = /^["'](?:string|number|boolean|bigint|symbol)["']$/;
const isGivenByJsx = oneOf("children key ref");
const isErrorMember = oneOf("message name stack cause code errno toString");

export const typescriptProof: ProofRules = {
  title: "TypeScript",
  checksArguments: "compile",
  names: "globals",
  isBuiltIn: (name) => name in globalThis || isOtherGlobal(name),
  baseLacks: (base, member) => base.endsWith("Error") && base in globalThis && !isErrorMember(member),
  propsLack: hostLacks,
  takesDefault: oneOf("lazy loadable defineAsyncComponent"),
  isUniversalMember: (name) => name in Object.prototype || isGivenByJsx(name),
  isAmbient: (path) => path.includes(".d."),
  demandsAbstract: true,
  caveats: {
    call_expression(node, notes) {
      const callee = node.firstChild!;
      if (callee.type === "member_expression" && /^Object\.(?:assign|definePropert\w+)$/.test(callee.text))
        notes.generator(node);
      if (/^(?:toThrow\w*|throws)$/.test((callee.field("property") ?? callee).text)) notes.guard("failure", node);
    },
    unary_expression(node, notes) {
      if (!node.child("typeof") || !/^[!=]=/.test(node.next?.type ?? "")) return;
      // Asking whether a value is a string or a number says nothing of what else the statement uses.
      const isPlain = PLAIN_KIND.test(node.parent!.field("right")?.text ?? "");
      notes.guard("failure", statementAround(node), isPlain ? /[\w$]+$/.exec(node.text)?.[0] : undefined);
    },
    comment({ text, endLine }, { caveats }) {
      if (/@ts-(?:expect-error|ignore)/.test(text))
        caveats.guards.push({ kind: "failure", line: endLine, endLine: endLine + 1 });
    },
    abstract_class_declaration: (node, notes) => notes.mark(node.field("name"), "abstract"),
    "method_signature abstract_method_signature property_signature"(node, notes) {
      if (node.child("?")) notes.mark(node.field("name"), "optional");
    },
  },
};

export const javascriptProof: ProofRules = {
  ...typescriptProof,
  title: "JavaScript",
  checksArguments: "never",
  demandsAbstract: false,
};

function statementAround(node: SyntaxNode): SyntaxNode {
  return enclosing(node, ({ type }) => /_(?:statement|declaration)$/.test(type));
}

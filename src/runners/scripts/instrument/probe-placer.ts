/**
 * Decides what to add where. A function reports that it is entered and left, a statement that it is reached, and code that
 * waits that it gives way and comes back. A call reports its line only where that is not its statement's.
 */
import type { AnyNode, BlockStatement, CallExpression, NewExpression, Program } from "acorn";
import type { Position } from "../../protocol";
import { LOADING } from "./marks";
import type { Insertion, Positions } from "./positions";
import { childrenOf, type FunctionNode, isFunction, nameOf, namesBoundBy } from "./syntax";
import type { ProbeTable } from "./table";

/** Nothing runs at the place where these stand. */
const INERT = /^(FunctionDeclaration|ImportDeclaration|ExportAllDeclaration|EmptyStatement|BlockStatement)$/;
/** Tools recognise these calls by their text. */
const READ_AS_TEXT = /^(require|eval)$/;

interface Scope {
  /** The function's number. */
  owner: number;
  /** Parameters, fields and a compiler's own helpers have no probe in reach. */
  isProbed: boolean;
  /** Where the body of the last function that was met in it starts. */
  lastBody?: Position;
  /** The names that `var` declares. */
  variables: string[];
}

/** The part of a statement that runs before any statement inside it. */
interface Head {
  line: number;
  needsSites: boolean;
  calls: { line: number; mark: (probe: number) => void }[];
}

export class ProbePlacer {
  readonly table: ProbeTable;
  private readonly insertions: Insertion[] = [];
  private scope: Scope = { owner: 0, isProbed: true, variables: [] };
  private head: Head | undefined;

  constructor(
    private readonly code: string,
    private readonly positions: Positions,
    path: string,
  ) {
    this.table = { path, functions: [[{ name: "", at: [0, 0], endLine: 0 }, -1]], probes: [] };
  }

  /** Insertions at one offset are in the order that they belong in. */
  place({ body }: Program): Insertion[] {
    const first = body.findIndex((node) => !isDirective(node) && node.type !== "ImportDeclaration");
    const count = first < 0 ? body.length : first;
    const afterHashbang = this.code.startsWith("#!") ? this.code.indexOf("\n") + 1 : 0;
    const start = body[count - 1]?.end ?? afterHashbang;
    this.insert(start, `;${LOADING}`);
    this.statements(body.slice(count), start);
    this.insert(body.at(-1)?.end ?? start, ";__cwt.loaded();");
    return this.insertions;
  }

  private insert(offset: number, text = ""): Insertion {
    const insertion = { offset, text };
    this.insertions.push(insertion);
    return insertion;
  }

  private probe(line: number, isStatement: 0 | 1): number {
    return this.table.probes.push([this.scope.owner, line, isStatement]) - 1;
  }

  /** A probe goes right after the code before its statement, which leaves the statement's columns alone. */
  private statements(nodes: readonly AnyNode[], start: number): void {
    for (const [at, node] of nodes.entries()) this.statement(node, nodes[at - 1]?.end ?? start);
  }

  private statement(node: AnyNode, probeOffset: number): void {
    const isExport = node.type === "ExportNamedDeclaration" || node.type === "ExportDefaultDeclaration";
    const declared = isExport ? node.declaration : node;
    const runs = this.scope.isProbed && declared && !INERT.test(declared.type);
    const line = runs ? this.positions.first(node.start, node.end)?.[0] : undefined;
    if (line !== undefined) this.insert(probeOffset, `;__cwt.at(${this.probe(line, 1)});`);
    this.withHead(line, node);
  }

  private withHead(line: number | undefined, node: AnyNode): void {
    const outer = this.head;
    const head: Head | undefined = line === undefined ? undefined : { line, needsSites: false, calls: [] };
    this.head = head;
    this.visit(node);
    this.head = outer;
    if (head && (head.needsSites || head.calls.some((call) => call.line !== line))) {
      for (const call of head.calls) call.mark(this.probe(call.line, 0));
    }
  }

  /** The body of an `if` or a loop, which may lack braces. */
  private body(node: AnyNode, ending = ""): void {
    if (!this.scope.isProbed || node.type === "FunctionDeclaration") return this.visit(node);
    const isBlock = node.type === "BlockStatement";
    this.insert(node.start, isBlock ? "" : "{");
    if (isBlock) this.visit(node);
    else this.statement(node, node.start);
    this.insert(isBlock ? node.end - 1 : node.end, isBlock ? ending : `${ending}}`);
  }

  private visit(node: AnyNode, parent?: AnyNode): void {
    if (isFunction(node)) return this.function(node, parent);
    switch (node.type) {
      case "BlockStatement":
        return this.statements(node.body, node.start + 1);
      case "SwitchCase":
        if (node.test) this.visit(node.test);
        return this.statements(node.consequent, node.consequent[0]?.start ?? node.end);
      case "IfStatement":
        this.visit(node.test);
        this.body(node.consequent);
        if (node.alternate) this.body(node.alternate);
        return;
      case "ForStatement":
      case "WhileStatement":
      case "DoWhileStatement":
        // The condition runs again after the body's statements.
        if (this.head) this.head.needsSites = true;
        for (const child of childrenOf(node)) {
          if (child === node.body) this.body(child);
          else this.visit(child, node);
        }
        return;
      case "ForInStatement":
      case "ForOfStatement": {
        const waits = node.type === "ForOfStatement" && node.await && this.scope.isProbed;
        this.visit(node.left);
        this.wrap(node.right, waits ? "__cwt.pause(" : "", waits ? ")" : "");
        return this.body(node.body, waits ? ";__cwt.pause();" : "");
      }
      case "AwaitExpression":
      case "YieldExpression": {
        if (!this.scope.isProbed) break;
        this.insert(node.start, "__cwt.back(");
        const giveWay = node.type === "YieldExpression" && node.delegate ? "delegate" : "pause";
        if (node.argument) this.wrap(node.argument, `__cwt.${giveWay}(`, ")");
        return void this.insert(node.end, node.argument ? ")" : " __cwt.pause())");
      }
      case "CallExpression":
      case "NewExpression":
        return this.call(node);
      case "PropertyDefinition":
      case "StaticBlock":
        return this.unprobed(() => childrenOf(node).forEach((child) => this.visit(child, node)));
      case "VariableDeclaration":
        if (node.kind === "var") this.scope.variables.push(...node.declarations.flatMap(({ id }) => namesBoundBy(id)));
    }
    for (const child of childrenOf(node)) this.visit(child, node);
  }

  private wrap(node: AnyNode, before: string, after: string): [Insertion, Insertion] {
    const opening = this.insert(node.start, before);
    this.visit(node);
    return [opening, this.insert(node.end, after)];
  }

  private unprobed(walk: () => void): void {
    const [{ isProbed }, head] = [this.scope, this.head];
    [this.scope.isProbed, this.head] = [false, undefined];
    walk();
    [this.scope.isProbed, this.head] = [isProbed, head];
  }

  /** The site is set by the last argument, when all calls inside the others are over. */
  private call(node: CallExpression | NewExpression): void {
    const { callee } = node;
    const head = this.head;
    this.visit(callee);
    for (const argument of node.arguments.slice(0, -1)) this.visit(argument);
    const last = node.arguments.at(-1);
    const around = last && this.wrap(last.type === "SpreadElement" ? last.argument : last, "", "");
    const hasParentheses = node.end > callee.end;
    if (!head || !hasParentheses || (callee.type === "Identifier" && READ_AS_TEXT.test(callee.name))) return;
    const empty = around ? undefined : this.insert(node.end - 1);
    const name = callee.type === "MemberExpression" ? callee.property : callee;
    const line = (this.positions.first(name.start, name.end) ?? this.positions.last(node.start, name.end))?.[0];
    head.calls.push({
      line: line ?? head.line,
      mark(probe) {
        if (around) [around[0].text, around[1].text] = [`__cwt.on(${probe},`, ")"];
        else empty!.text = `...__cwt.on(${probe},[])`;
      },
    });
  }

  private function(node: FunctionNode, parent: AnyNode | undefined): void {
    const [outer, head] = [this.scope, this.head];
    const at = this.bodyPosition(node, parent);
    const scope: Scope = { owner: outer.owner, isProbed: at !== undefined, variables: [] };
    if (at) {
      const endLine = this.positions.last(node.body.start, node.end)?.[0] ?? at[0];
      const place = { name: nameOf(node, parent), at, endLine, after: outer.lastBody };
      scope.owner = this.table.functions.push([place, outer.owner]) - 1;
      outer.lastBody = at;
    }
    [this.scope, this.head] = [scope, undefined];
    this.unprobed(() => node.params.forEach((parameter) => this.visit(parameter)));
    const waits = node.async || node.generator;
    const entry = waits
      ? `const __cwt=__cw().begin(${scope.owner});`
      : `const __cwt=__cw(),__cwo=__cwt.enter(${scope.owner});`;
    const exit = `}finally{__cwt.${waits ? "end()" : "leave(__cwo)"}}`;
    if (!at) this.visit(node.body);
    else if (node.body.type === "BlockStatement") this.block(node, node.body, entry, exit);
    else {
      this.insert(node.body.start, `{${entry}try{__cwt.at(${this.probe(at[0], 1)});return(`);
      this.withHead(at[0], node.body);
      this.insert(node.body.end, `)${exit}}`);
    }
    [this.scope, this.head] = [outer, head];
  }

  /** Undefined for a function that a compiler wrote. */
  private bodyPosition(node: FunctionNode, parent: AnyNode | undefined): Position | undefined {
    const { body } = node;
    const start = parent?.type === "Property" || parent?.type === "MethodDefinition" ? parent.start : node.start;
    const header = this.positions.last(start, body.start);
    const first = body.type === "BlockStatement" ? body.body[0] : undefined;
    // A compiler's getter for an export has the place of the exported name, in that name alone.
    const isOnlyName = first?.type === "ReturnStatement" && !this.positions.first(body.start, first.start + 1);
    if (isOnlyName && node.params.length === 0 && !this.positions.first(node.start, node.start + 1)) return undefined;
    return this.positions.first(body.start, body.end) ?? header;
  }

  private block(node: FunctionNode, body: BlockStatement, entry: string, exit: string): void {
    const directives = body.body.filter(isDirective);
    const start = directives.at(-1)?.end ?? body.start + 1;
    const opening = this.insert(start, `;${entry}`);
    this.statements(body.body.slice(directives.length), start);
    // Inside `try`, functions would be declared for that block, where a second use of their names means something else.
    const declared = body.body.flatMap((each) => (each.type === "FunctionDeclaration" ? each.id.name : []));
    const others = new Set([...this.scope.variables, ...node.params.flatMap(namesBoundBy)]);
    if (new Set(declared).size < declared.length || declared.some((name) => others.has(name))) return;
    opening.text += "try{";
    this.insert(body.end - 1, exit);
  }
}

function isDirective(node: AnyNode): boolean {
  return node.type === "ExpressionStatement" && node.directive !== undefined;
}

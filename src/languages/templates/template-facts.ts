/**
 * A template declares next to nothing, and each engine has a small language of its own. So no grammar reads them: each
 * dialect finds its tags, and says here which names it uses, which it binds, and which keys it spells. A name that it does
 * not bind is a global, whose value the framework's summary takes from the code that renders the template.
 */
import { posix } from "node:path";
import type { Channel } from "../../model/channels";
import { getOrCreate } from "../../model/collections";
import { ref, UNKNOWN } from "../../model/expressions";
import type { Argument, Expr, FileFacts, KeyFacts, Site } from "../../model/facts";
import { hashText } from "../../model/hash";
import type { SyntaxTree } from "../support/syntax-tree";

/** The sites by which one template takes in another are spelled so. */
export const INCLUDE = "include";
/** A template that is included sees the innermost names around it, up to this many. */
const MAX_PASSED_ON = 30;
const MAX_SCOPES = 50;

export class TemplateFacts {
  /** The declaration whose code is being read. */
  owner = 0;
  private readonly scopes = [new Map<string, Expr>()];
  private readonly globals = new Map<string, Expr>();
  private scopesLeftOut = 0;

  /** @param facts Those of a file in which the template is only a part. */
  constructor(
    readonly tree: SyntaxTree,
    readonly facts: FileFacts,
  ) {}

  static of(tree: SyntaxTree, path: string): TemplateFacts {
    const name = posix.basename(path).replace(/(?<=.)\.[^.]*$/, "");
    const place = { line: 0, column: 0, startLine: 1, endLine: tree.lastLine };
    const symbol = { kind: "module" as const, qualifiedName: "", ...place, hash: hashOf(tree.source) };
    const declarations = [{ kind: "module" as const, name, parent: -1, symbol }];
    return new TemplateFacts(tree, { declarations, sites: [], stores: [], imports: [], exports: [] });
  }

  get text(): string {
    return this.tree.source;
  }

  enter(): void {
    if (this.scopes.length < MAX_SCOPES) this.scopes.push(new Map());
    else this.scopesLeftOut++;
  }

  leave(): void {
    if (this.scopesLeftOut > 0) this.scopesLeftOut--;
    else if (this.scopes.length > 1) this.scopes.pop();
  }

  bind(name: string, value: Expr = UNKNOWN): void {
    this.scopes.at(-1)!.set(name, this.hold(value));
  }

  local(name: string): Expr | undefined {
    return this.scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  /** What the framework supplies under the name. */
  supplied(name: string): Expr {
    return getOrCreate(this.globals, name, () => this.hold({ op: "global", name }));
  }

  /** Keeps a value in a nameless variable, so that it is written and evaluated once. */
  hold(value: Expr): Expr {
    if (value.op === "unknown" || value.op === "ref") return value;
    return ref(
      this.facts.declarations.push({ kind: "variable", name: "", parent: 0, local: true, values: [value] }) - 1,
    );
  }

  site(kind: Site["kind"], callee: Expr, at: number, details: Pick<Site, "name" | "args"> = {}): Expr {
    const site = this.facts.sites.push({
      kind,
      owner: this.owner,
      callee,
      ...this.placeOf(at),
      ...details,
      inTemplate: true,
    });
    return { op: "result", site: site - 1 };
  }

  key(role: KeyFacts["role"], key: string, at: number, channel: Channel = "template"): void {
    (this.facts.keys ??= []).push({ role, channel, key, owner: this.owner, ...this.placeOf(at) });
  }

  /** Takes in another template, which sees these names and those that are bound here. */
  include(name: string, at: number, given: Argument[] = []): void {
    const around = [...new Map(this.scopes.flatMap((scope) => [...scope].slice(-MAX_PASSED_ON)))].slice(-MAX_PASSED_ON);
    const args = [
      { value: { op: "external", text: name } as const },
      ...given,
      ...around.map(([key, value]) => ({ name: key, value })),
    ];
    this.key("calls", name, at);
    this.site("annotation", UNKNOWN, at, { name: INCLUDE, args });
  }

  placeOf(offset: number): Pick<Site, "line" | "column"> {
    return { line: this.tree.lineAt(offset), column: this.tree.columnAt(offset) };
  }
}

export function hashOf(text: string): string {
  return (hashText(text) >>> 0).toString(16).padStart(8, "0");
}

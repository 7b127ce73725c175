/** A call as the rules of frameworks see it. */
import type { Call } from "../../frameworks/framework";
import type { Expr, Site } from "../../model/facts";
import { textKey, Topic } from "../incremental/keys";
import { callsIn, chainedTo, elementsIn, receiverOf } from "./chains";
import type { Reader } from "./reader";
import type { Context, Invocation } from "./terms";
import { ValueView } from "./value-view";

export class CallView implements Call {
  readonly callee: ValueView;
  readonly site: Site;
  readonly context: Context;

  constructor(
    private readonly reader: Reader,
    readonly made: Invocation,
  ) {
    ({ site: this.site, context: this.context } = made);
    this.callee = new ValueView(reader, () => reader.callee(this.site.callee, this.context), true);
    this.callee.origin = { expr: this.site.callee, unit: this.context.unit };
  }

  get name(): string {
    return this.callee.name || (this.site.name ?? "");
  }

  get spelledName(): string {
    return this.site.name ?? "";
  }

  get spelledMember(): string {
    const { callee } = this.site;
    return callee.op === "member" && callee.of.op === "member" ? callee.of.name : "";
  }

  get receiver(): ValueView {
    const { callee } = this.site;
    return callee.op === "member" ? this.view(callee.of) : this.callee.owner;
  }

  get result(): ValueView {
    return new ValueView(this.reader, () => [...this.reader.result(this.made), { is: "result", made: this.made }]);
  }

  get args(): ValueView[] {
    return (this.site.args ?? [])
      .filter(({ name }) => name === undefined)
      .flatMap(({ value, spread }) => (spread ? this.view(value).items : this.view(value)));
  }

  get spreads(): ValueView[] {
    return (this.site.args ?? []).flatMap(({ value, spread }) => (spread ? this.view(value) : []));
  }

  get keywords(): string[] {
    return (this.site.args ?? []).flatMap(({ name }) => name ?? []);
  }

  arg(...places: (number | string)[]): ValueView {
    const args = this.site.args ?? [];
    const positional = args.filter(({ name, spread }) => name === undefined && !spread);
    for (const place of places) {
      const given = typeof place === "number" ? positional[place] : args.find(({ name }) => name === place);
      if (given) return this.view(given.value);
    }
    return new ValueView(this.reader, []);
  }

  get enclosing(): CallView | undefined {
    const { reader, site, context } = this;
    let around = site.passedTo;
    for (let owner = context.unit.entities[site.owner]; owner && around === undefined; owner = owner.parent) {
      reader.flow.program.readShape(owner);
      if (owner.declaration.symbol) break;
      around = owner.declaration.passedTo;
    }
    return around === undefined ? undefined : new CallView(reader, reader.invocation(around, context));
  }

  get inside(): CallView[] {
    const { reader, site, context } = this;
    reader.flow.program.tracker.read(textKey(Topic.Text, context.unit.path));
    return elementsIn(site, context.unit.facts).map((each) => new CallView(reader, { site: each, context }));
  }

  get receivedBy(): CallView | undefined {
    const { reader, site, context } = this;
    reader.flow.program.tracker.read(textKey(Topic.Text, context.unit.path));
    const around = receiverOf(site, context.unit.facts);
    return around && new CallView(reader, { site: around, context });
  }

  get nested(): CallView[] {
    const { reader, site, context } = this;
    reader.flow.program.tracker.read(textKey(Topic.Text, context.unit.path));
    return callsIn(site, context.unit.facts).map((each) => new CallView(reader, { site: each, context }));
  }

  get appliedTo(): CallView | undefined {
    return this.following.find(({ site }) => site.callee.op === "result");
  }

  get chained(): CallView[] {
    return this.following.filter(({ site }) => site.callee.op === "member");
  }

  private get following(): CallView[] {
    const { reader, site, context } = this;
    reader.flow.program.tracker.read(textKey(Topic.Text, context.unit.path));
    return chainedTo(site, context.unit.facts).map((each) => new CallView(reader, { site: each, context }));
  }

  get typeArguments(): ValueView[] {
    const { reader, site, context } = this;
    return (site.typeArgs ?? []).map((type) => new ValueView(reader, () => reader.named(type, context)));
  }

  get declaredResult(): ValueView {
    const [type] = this.site.typeArgs ?? [];
    return type ? this.view({ op: "typed", type }) : new ValueView(this.reader, []);
  }

  get caller(): ValueView {
    const { definition, owner } = this.site;
    const entity = this.context.unit.entities[definition ?? owner]!.shown;
    this.reader.flow.program.readShape(entity);
    return new ValueView(this.reader, [{ is: "definition", entity }]);
  }

  private view(expr: Expr): ValueView {
    return ValueView.written(this.reader, expr, this.context);
  }
}

export function viewOfCall(reader: Reader, made: Invocation): CallView {
  return new CallView(reader, made);
}

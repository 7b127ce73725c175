import type { Expr } from "../../model/facts";
import type { Doubt, DoubtReason } from "../../model/graph";
import type { Flow } from "../flow/flow";
import { Kind, PLAIN, TYPED } from "../flow/values";
import { Topic } from "../incremental/keys";
import type { Call, Unit } from "../program/unit";
import type { NamedFields } from "../wiring/field-names";
import { placeKey } from "./edge-list";
import type { Outcome } from "./outcome";

/** Gathers the uses in one file that may mean more than their edges say, so that no answer passes over them silently. */
export class DoubtList {
  readonly doubts: Doubt[] = [];
  private readonly seen = new Set<string>();

  /** The places whose member the search for usages is sure of. */
  private readonly settled = new Set<number>();

  constructor(
    private readonly flow: Flow,
    { usages, doubts }: NamedFields,
  ) {
    for (const usage of usages) if (usage.evidence === "exact") this.settled.add(placeKey(usage));
    for (const doubt of doubts) if (!this.settled.has(placeKey(doubt))) this.doubts.push(doubt);
  }

  unresolved(call: Call, { unknownBecause }: Outcome): void {
    this.add(call, call.site.name ?? "", "unresolved", unknownBecause);
  }

  /** A limit is noted for any call, and the rest only where the project has something else of that name. */
  partly(call: Call, { unknownBecause, wideMethod }: Outcome): void {
    const name = wideMethod ?? call.site.name ?? "";
    const isLimit = unknownBecause === "limit" || unknownBecause === "overrides";
    if (isLimit || this.isDeclared(name, call)) this.add(call, name, "partly", unknownBecause);
  }

  /** For a call that may leave the project. */
  external(call: Call): void {
    const { callee } = call.site;
    const reason = callee.op === "member" && this.isDeclared(callee.name, call) && this.outside(callee.of, call.unit);
    if (reason) this.add(call, callee.name, "call", reason);
  }

  /** For a call whose parameters are not known: a keyword may name a field, as in `Boat(berth=3)`. */
  keywords(call: Call): void {
    for (const { name, at } of call.site.args ?? [])
      if (name && !(at && this.settled.has(placeKey(at))) && this.isDeclared(name, call))
        this.addOnce(call, name, "keyword", "unknown");
  }

  access(access: Call, outcome: Outcome): void {
    const { isIncomplete, unknownBecause, wideMethod } = outcome;
    if (wideMethod) return this.partly(access, outcome);
    const { callee } = access.site;
    if (callee.op !== "member" || !this.isDeclared(callee.name, access)) return;
    if (this.settled.has(placeKey(access.site)) && !this.mayBeMethod(callee.name, access)) return;
    const reason = isIncomplete ? unknownBecause : this.outside(callee.of, access.unit);
    if (reason) this.addOnce(access, callee.name, "read", reason);
  }

  private isDeclared(name: string, { unit }: Call): boolean {
    return this.flow.program.mentions.exists(Topic.Declared, name, unit);
  }

  private mayBeMethod(name: string, { unit }: Call): boolean {
    return this.flow.program.mentions.exists(Topic.MethodDeclared, name, unit);
  }

  private outside(receiver: Expr, unit: Unit): DoubtReason | undefined {
    if (namesModuleOrType(receiver, unit)) return undefined;
    const values = this.flow.evaluator.valuesOf(receiver, unit);
    const outside = values.filter(({ kind, slot, entity }) =>
      kind === Kind.External ? slot !== PLAIN : kind === Kind.Instance && entity!.unit.isInstalled,
    );
    return outside.length === 0 ? undefined : outside.every(({ slot }) => slot === TYPED) ? "typed" : "outside";
  }

  private addOnce(call: Call, name: string, use: Doubt["use"], reason: DoubtReason): void {
    const key = `${call.unit.entities[call.site.owner]!.symbolId} ${call.site.definition} ${name} ${use} ${reason}`;
    if (this.seen.size < this.seen.add(key).size) this.add(call, name, use, reason);
  }

  private add({ unit, site }: Call, name: string, use: Doubt["use"], reason: DoubtReason): void {
    const { owner, line, column } = site;
    this.doubts.push({ from: unit.entities[owner]!.symbolId, name, line, column, use, reason });
  }
}

/** An outside module or class is surely no object of the project's, while `current_user` may well be one. */
function namesModuleOrType(receiver: Expr, { facts }: Unit): boolean {
  if (receiver.op === "module") return true;
  const declaration = receiver.op === "ref" ? facts.declarations[receiver.to] : undefined;
  if (declaration && declaration.kind !== "import") return false;
  const name = declaration?.name ?? (receiver.op === "global" || receiver.op === "member" ? receiver.name : "");
  return /^[A-Z]+[a-z]/.test(name) || declaration?.values?.[0]?.op === "module";
}

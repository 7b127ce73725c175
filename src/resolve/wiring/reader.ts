/**
 * Reads expressions for the rules of frameworks. The flow evaluator asks which code runs, and merges all strings and all
 * outside values into one. This asks which string and which outside value, for the few sites that a rule may match. It
 * remembers nothing and follows one chain of calls at a time, so a prefix stays with its own router.
 */
import type { Expr, Site, TypeExpr } from "../../model/facts";
import { HOLE } from "../../model/wiring";
import type { Flow } from "../flow/flow";
import type { Binding } from "../flow/generics";
import { Kind } from "../flow/values";
import { MAX_CALLEE_STEPS, MAX_JOINED_LENGTH, MAX_READING_DEPTH, MAX_READING_STEPS, MAX_TEXTS } from "../limits";
import type { Referent } from "../program/modules";
import { type Call, Entity, type Unit } from "../program/unit";
import { spelledName } from "../spelled-name";
import type { CallView } from "./call-view";
import { loopedIn, Loops } from "./loops";
import { TermMembers } from "./term-members";
import { type Context, contextOf, type Frame, type Invocation, PARAMETER_PATH, type Term } from "./terms";

/** A parameter with such a name holds more of a URL than one segment. */
const NAMES_A_PATH = /path|ur[li]|endpoint|route|prefix|resource|base/i;

export class Reader {
  readonly members = new TermMembers(this);
  /** The first function whose callers would have told more. */
  wanted: Entity | undefined;
  /** Whether what was wanted of it may be a string. */
  wantsText = false;
  /** Where the rule matched. */
  subject: Call | undefined;
  /** The same, where they would only have filled one segment of a URL. */
  wantedForSegment: Entity | undefined;
  /** How many assumed callers out the texts that a rule has taken were written. */
  textLevel = 0;
  takesStandIns = true;
  loops = new Loops();
  private looped: Expr | undefined;
  private isInSegment = false;
  private steps = 0;
  private readonly entered: (Entity | Site | Expr)[] = [];

  /**
   * @param assumed the calls that are taken to have led here, innermost first
   * @param standIn what a framework says that an outside value is
   * @param viewOf shows a call to a rule. It is handed in, since values give calls and calls give values
   */
  constructor(
    readonly flow: Flow,
    readonly assumed: readonly Binding[],
    readonly standIn: (term: Term & { is: "outside" }, reader: Reader) => Term[] | undefined,
    readonly viewOf: (reader: Reader, made: Invocation) => CallView,
  ) {}

  read(expr: Expr, context: Context): Term[] {
    const { unit, level } = context;
    switch (expr.op) {
      case "external":
        if (expr.text !== undefined)
          return [{ is: "text", text: expr.text, level, at: expr.at && { ...expr.at, unit } }];
        if (expr.parts) return this.joined(expr.parts, context);
        if (expr.flag !== undefined) return [{ is: "flag", flag: expr.flag }];
        if (expr.site !== undefined) return [{ is: "result", made: this.invocation(expr.site, context) }];
        return expr.items
          ? [{ is: "table", items: expr.items, context, isRecord: typeof expr.items[0]?.key === "string" }]
          : [];
      case "collection": {
        const hasKeySlot = expr.items.some(({ slot }) => slot > 0);
        const items = expr.items.filter(({ slot }) => slot === Number(hasKeySlot));
        const isRecord = hasKeySlot || typeof items[0]?.key === "string";
        return [
          { is: "table", items, context, isRecord, isPromise: expr.class === unit.family.traits.classes.awaitable },
        ];
      }
      case "union":
        return (expr.constant ? [expr.constant] : expr.of).flatMap((part) => this.read(part, context));
      case "ref":
        return this.entity(unit.entities[expr.to]!, context);
      case "global":
        return this.global(expr, context);
      case "module":
        return this.module(expr.specifier, unit);
      case "member":
        return this.read(expr.of, context).flatMap((owner) => this.members.get(owner, expr.name));
      case "result":
        return this.result(this.invocation(expr.site, context));
      case "self":
      case "super":
        return this.receiver(unit.entities[expr.class]!, context, expr.op === "super");
      case "classOf":
        return this.read(expr.of, context).map((term) =>
          term.is === "instance" ? { is: "definition", entity: term.entity } : term,
        );
      case "element": {
        const isLoop = expr === this.looped;
        return this.read(expr.of, context).flatMap((term) =>
          this.members.items(isLoop ? this.loops.narrowed(term) : term),
        );
      }
      case "index":
        return this.read(expr.of, context).flatMap((term) =>
          expr.key === undefined ? this.members.items(term) : this.members.get(term, expr.key),
        );
      case "awaited":
        return this.awaited(this.read(expr.of, context));
      case "narrowed":
        return this.read(expr.of, context);
      case "typed":
        return expr.constant ? this.read(expr.constant, context) : this.instancesOf(expr.type, context);
      default:
        return [];
    }
  }

  awaited(terms: Term[]): Term[] {
    return terms.flatMap((term) =>
      term.is === "table" && !term.isRecord && (term.made || term.isPromise) ? this.members.items(term) : term,
    );
  }

  callee(expr: Expr, context: Context): Term[] {
    return this.briefly(() => this.read(expr, context));
  }

  /** For telling whether a rule fits. Most places fit none, and some hold every value that a query was ever given. */
  briefly(read: () => Term[]): Term[] {
    if (this.entered.length > 0) return read();
    return this.guarded({ op: "unknown" }, () => {
      this.steps = MAX_READING_STEPS - MAX_CALLEE_STEPS;
      return read();
    });
  }

  /** Keeps a cycle, a long chain and a wide search from going on. Each question from a rule starts afresh. */
  guarded(subject: Entity | Site | Expr, read: () => Term[]): Term[] {
    if (this.entered.length === 0) this.steps = 0;
    if (++this.steps > MAX_READING_STEPS || this.entered.length > MAX_READING_DEPTH) return [];
    if (this.entered.includes(subject)) return [];
    this.entered.push(subject);
    const terms = read();
    this.entered.pop();
    return terms;
  }

  invocation(index: number, context: Context): Invocation {
    const site = context.unit.site(index);
    this.flow.program.tracker.read(context.unit.siteKey(site));
    return { site, context };
  }

  outside(path: string, details: { owner?: Term; made?: Invocation; given?: Entity } = {}): Term[] {
    const term = { is: "outside", path, ...details } as const;
    return (this.takesStandIns ? this.standIn(term, this) : undefined) ?? [term];
  }

  module(specifier: string, importer: Unit): Term[] {
    const module = this.flow.modules.locate(specifier, importer);
    if (module.kind === Kind.Unknown) return [];
    if (module.kind !== Kind.Module) return this.outside(specifier);
    return [{ is: "module", module, specifier }, ...this.referents(this.flow.modules.standInsFor(module))];
  }

  /** Those of the project. What the library summary says is the flow's business. */
  referents(found: readonly Referent[], context?: Context): Term[] {
    return found.flatMap((each): Term[] => {
      if (each instanceof Entity) return each.unit.isLibrary ? [] : this.entity(each, context ?? contextOf(each));
      return each.kind === Kind.Module ? [{ is: "module", module: each }] : [];
    });
  }

  entity(entity: Entity, { frame, level }: Context): Term[] {
    this.flow.program.readShape(entity);
    const { kind, symbol } = entity.declaration;
    if (kind === "parameter") return this.guarded(entity, () => this.parameter(entity, frame));
    if (kind !== "variable" && kind !== "import") return [{ is: "definition", entity, frame }];
    const held = this.held(entity, contextOf(entity, frame, level));
    // What is shown as a function is one, whatever made it.
    return symbol?.kind === "function" ? [{ is: "definition", entity }, ...held] : held;
  }

  /** What a variable holds, a parameter's default, or what a function returns. Failing that, what its type says. */
  held(entity: Entity, context: Context): Term[] {
    return this.guarded(entity, () => this.valuesOrType(entity, context));
  }

  /** The classes and aliases that a type names. */
  named(type: TypeExpr | undefined, context: Context, withArguments = false): Term[] {
    if (type?.is === "union") return type.of.flatMap((part) => this.named(part, context, withArguments));
    if (type?.is !== "named") return [];
    const inner = withArguments ? (type.args ?? []).flatMap((part) => this.named(part, context, true)) : [];
    return [...this.read(type.name, context), ...inner];
  }

  result(made: Invocation): Term[] {
    const { site, context } = made;
    const { callee, args = [] } = site;
    return this.guarded(site, () => {
      if (callee.op !== "member") return this.called(this.read(callee, context), made);
      const { methods, textAfter } = context.unit.family.traits;
      if (callee.name === methods.add && args[0]) {
        const parts = [callee.of, args[0].value].flatMap((part) => this.read(part, context));
        const lists = parts.filter(({ is }) => is === "table" || is === "outside");
        return lists.some(({ is }) => is === "table") ? lists : this.joined([callee.of, args[0].value], context);
      }
      return this.read(callee.of, context).flatMap((owner): Term[] => {
        if (owner.is === "text") {
          const given = args.map(
            ({ value }) => this.read(value, context).find((each) => each.is === "text")?.text ?? HOLE,
          );
          const text = textAfter?.(owner.text, callee.name, given, HOLE);
          return text === undefined ? [] : [{ ...owner, text }];
        }
        if (owner.is === "table" && owner.isPromise) return [{ is: "result", made }];
        // Syntax leaves an outside value what it was: `with Client() as client`.
        if (site.kind === "implicit" && owner.is === "outside") return [owner];
        return this.called(this.members.get(owner, callee.name), made);
      });
    });
  }

  /** The frame in which the function runs for that call. */
  enter(target: Entity, { site, context }: Invocation, receiver: Term | undefined, outer: Frame | undefined): Frame {
    return { binding: { signature: target, call: { unit: context.unit, site } }, caller: context, receiver, outer };
  }

  private called(callees: Term[], made: Invocation): Term[] {
    return callees.flatMap((callee): Term[] => {
      if (callee.is === "outside") return this.outside(`${callee.path}()`, { made, owner: callee.owner });
      if (callee.is !== "definition") return [];
      const { entity, owner, frame } = callee;
      if (entity.declaration.kind === "class") return [{ is: "instance", entity, made }];
      if (entity.declaration.kind !== "function") return [];
      const returned = this.held(entity, contextOf(entity, this.enter(entity, made, owner, frame), made.context.level));
      return [...returned.map((term) => (term.made ? term : { ...term, made })), { is: "result", made }];
    });
  }

  private valuesOrType(entity: Entity, context: Context): Term[] {
    this.flow.program.readBody(entity);
    const { values = [], type } = entity.declaration;
    return this.orOfType(
      values.flatMap((value) => {
        this.looped = loopedIn(value);
        return this.read(value, context);
      }),
      type,
      context,
    );
  }

  private orOfType(terms: Term[], type: TypeExpr | undefined, context: Context): Term[] {
    const isKnown = (term: Term): boolean =>
      term.is !== "result" && !(term.is === "outside" && term.path.startsWith(PARAMETER_PATH));
    const typed =
      !type || terms.some((term) => isKnown(term) && term.is !== "outside") ? [] : this.instancesOf(type, context);
    // The value says which object it is, and the type what it is called.
    const made = terms.find((term) => term.made)?.made;
    const fresh = typed.filter(
      (each) => each.is !== "outside" || !terms.some((term) => term.is === "outside" && term.path === each.path),
    );
    return [
      ...(typed.length > 0 ? terms.filter((term) => isKnown(term) || term.is === "result") : terms),
      ...fresh.map((term) => ({ ...term, made })),
    ];
  }

  private instancesOf(type: TypeExpr, context: Context): Term[] {
    if (type.is === "typeOf") return this.read(type.of, context);
    if (type.is === "tuple") {
      const items = type.of.map((part, key) => ({ key, value: { op: "typed", type: part } as const }));
      return [{ is: "table", items, context, isRecord: false }];
    }
    return this.named(type, context).flatMap((term): Term[] => {
      if (term.is === "outside") return [{ is: "outside", path: `${term.path}()` }];
      if (term.is !== "definition") return [];
      const { entity } = term;
      const { kind, type: target } = entity.declaration;
      if (kind === "class" || kind === "interface") return [{ is: "instance", entity }];
      return target ? this.guarded(entity, () => this.instancesOf(target, contextOf(entity))) : [];
    });
  }

  private parameter(parameter: Entity, frame: Frame | undefined): Term[] {
    const owner = parameter.parent!;
    const { type, name, values } = parameter.declaration;
    const own = contextOf(parameter, frame);
    const entered = this.frameOf(owner, frame);
    if (entered) {
      this.flow.program.readShape(owner);
      const { caller, binding } = entered;
      const args = this.flow.calls.argumentsFor(parameter, binding).filter(({ spread }) => !spread);
      if (args.length === 0) return this.valuesOrType(parameter, own);
      if (parameter.declaration.rest) return [{ is: "table", items: args, context: caller, isRecord: false }];
      const passed = this.read(args[0]!.value, caller);
      return this.orOfType(
        passed.map((term) => (term.is === "text" ? { ...term, level: Math.max(term.level, caller.level) } : term)),
        type,
        own,
      );
    }
    const rows = this.rowsFor(parameter, own);
    if (rows.length > 0) return rows;
    // A parameter that is filled without being passed, as a fixture's is, has no use for callers.
    const isSupplied = values !== undefined && !parameter.declaration.optional;
    const mayBeText = type?.is !== "named" || /^str(?:ing)?$/i.test(spelledName(type, parameter.unit) ?? "");
    if (!isSupplied && this.isInSegment && !NAMES_A_PATH.test(name)) this.wantedForSegment ??= owner;
    else if (!isSupplied && !this.wanted) [this.wanted, this.wantsText] = [owner, mayBeText];
    const known = this.isInSegment && !isSupplied ? [] : this.valuesOrType(parameter, own);
    if (known.length === 0) return [{ is: "outside", path: PARAMETER_PATH, given: owner, parameter: name }];
    return known.map((term) => (term.is === "outside" && !term.made ? { ...term, given: owner } : term));
  }

  /** The first parameter of a function that a list's own method is given, as in `routes.forEach((route) => …)`. */
  private rowsFor({ parent, index, unit }: Entity, context: Context): Term[] {
    const { passedTo, parameters } = parent!.declaration;
    if (passedTo === undefined || parameters?.[0] !== index) return [];
    const { callee } = this.invocation(passedTo, context).site;
    if (callee.op !== "member" || !unit.family.traits.loopMethods?.includes(callee.name)) return [];
    const lists = this.read(callee.of, context).filter((term) => term.is === "table" && !term.isRecord);
    return lists.flatMap((list) => this.members.items(this.loops.narrowed(list)));
  }

  private frameOf(target: Entity, innermost: Frame | undefined): Frame | undefined {
    for (let frame = innermost; frame; frame = frame.outer) if (frame.binding.signature === target) return frame;
    const position = this.assumed.findIndex(({ signature }) => signature === target);
    const binding = this.assumed[position];
    return binding && { binding, caller: { unit: binding.call!.unit, level: position + 1 } };
  }

  private receiver(type: Entity, { frame, level }: Context, isSuper: boolean): Term[] {
    this.flow.program.readShape(type);
    const entity = this.flow.hierarchy.wholeOf(type);
    if (isSuper) return this.members.outsideBases(entity).map((path) => ({ is: "outside", path: `${path}()` }));
    for (; frame; frame = frame.outer) {
      if (frame.receiver?.is === "instance" && frame.binding.signature!.parent === type) return [frame.receiver];
    }
    // The call that is taken to have run this method says which object it is.
    const call = this.assumed[level]?.signature!.parent === type ? this.assumed[level].call : undefined;
    const callee = frame ? undefined : call?.site.callee;
    if (callee?.op === "member") {
      const objects = this.guarded(callee, () => this.read(callee.of, { unit: call!.unit, level: level + 1 }));
      const instances = objects.filter((term) => term.is === "instance" && term.made);
      if (instances.length > 0) return instances;
    }
    return [{ is: entity.declaration.kind === "object" ? "definition" : "instance", entity }];
  }

  private global({ name, from }: Extract<Expr, { op: "global" }>, context: Context): Term[] {
    const { modules, freeNames, program } = this.flow;
    const { unit } = context;
    const user = unit.entities[from ?? 0]!;
    const found = from === undefined ? modules.global(name, unit) : freeNames.find(name, user).referents;
    if (found.some((each) => (each instanceof Entity ? !each.unit.isLibrary : each.kind === Kind.Module)))
      return this.referents(found);
    // It may come from any outside module whose names need no prefix here, or from an outside base.
    const paths = [name];
    for (let scope: Entity | undefined = user; scope; scope = scope.parent) {
      program.readShape(scope);
      const opened = [...(scope.declaration.opens ?? []), ...(scope.parent ? [] : (unit.facts.starImports ?? []))];
      for (const each of opened) {
        const path = spelledPath(each);
        if (path !== undefined) paths.push(`${path}.${name}`);
      }
      if (scope.declaration.kind === "class")
        paths.push(...this.members.outsideBases(scope).map((base) => `${base}().${name}`));
    }
    return paths.flatMap((path) => this.outside(path));
  }

  private joined(parts: readonly (string | Expr)[], context: Context): Term[] {
    let texts = [{ text: "", level: context.level }];
    const { isInSegment } = this;
    for (const [position, part] of parts.entries()) {
      const before = texts[0]!.text;
      this.isInSegment = isInSegment || before.endsWith("/") || before.includes("?");
      const found =
        typeof part === "string"
          ? [{ text: part, level: 0 }]
          : this.read(part, context).filter((each) => each.is === "text");
      const pieces = found.length > 0 ? found : [{ text: HOLE, level: 0 }];
      texts = texts
        .flatMap((head) =>
          pieces.map(({ text, level }) => ({
            text: head.text + text,
            // Who supplied a base is not who chose the path.
            level: position === 1 && level === 0 && /^\/\w/.test(text) ? context.level : Math.max(head.level, level),
          })),
        )
        .filter(({ text }) => text.length <= MAX_JOINED_LENGTH)
        .slice(0, MAX_TEXTS);
      if (texts.length === 0) break;
    }
    this.isInSegment = isInSegment;
    return texts.map((each) => ({ is: "text", ...each }));
  }
}

function spelledPath(expr: Expr): string | undefined {
  if (expr.op === "module") return expr.specifier;
  if (expr.op === "global") return expr.name;
  const owner = expr.op === "member" ? spelledPath(expr.of) : undefined;
  return owner === undefined || expr.op !== "member" ? undefined : `${owner}.${expr.name}`;
}

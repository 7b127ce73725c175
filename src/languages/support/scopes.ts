import { getOrCreate } from "../../model/collections";
import { ref, union, UNKNOWN } from "../../model/expressions";
import type { Declaration, Expr, TypeExpr } from "../../model/facts";

/** A local assigned more often than this is a scratch value; following it costs more than it tells. */
const MAX_REACHING_ASSIGNMENTS = 32;
/** Each use looks at every assignment of its name, which in generated code would take quadratic time. */
const MAX_ASSIGNMENTS = 500;

/** A `class` scope is seen only by the statements of its body that come after the binding. */
export type ScopeKind = "module" | "function" | "class" | "block";

export interface Scope {
  kind: ScopeKind;
  parent?: Scope;
  /** The innermost function or module scope: its code runs in order. */
  frame?: Scope;
  bindings: Map<string, Binding>;
}

/** Code that may be skipped or repeated. `start` and `end` are readings of the walk's clock. */
interface Region {
  parent?: Region;
  repeats: boolean;
  start: number;
  end: number;
  /** It ends in a return or a throw, so what it assigns is not seen after it. */
  exits: boolean;
}

interface Point {
  name: string;
  scope: Scope;
  region: Region;
  time: number;
}

interface Assignment extends Point {
  value: Expr;
  owner: number;
  role: "assigns" | "adds" | "narrows" | "parameter";
  /** What uses of this assignment refer to, made when the first is found. */
  bound?: Expr;
}

interface Binding {
  since: number;
  /** Definitions and imports, which hold wherever the name is visible. */
  fixed: Expr[];
  /** A variable that other code can reach, so every assignment to it counts everywhere. */
  shared?: number;
  /** The assignments to that variable. */
  sharedAssignments?: Assignment[];
  type?: TypeExpr;
  typed?: Expr;
  assignments: Assignment[];
}

/**
 * Binds the names of one file. Uses are bound when the walk is over, so hoisting needs no first pass, and a use of a
 * local sees only the assignments that can reach it.
 */
export class Scopes {
  readonly module: Scope = { kind: "module", bindings: new Map() };
  current = this.module;
  private region: Region = { repeats: false, start: 0, end: Infinity, exits: false };
  private clock = 0;
  private readonly assignments: Assignment[] = [];
  private readonly uses: (Point & { placeholder: Expr })[] = [];

  constructor(
    private readonly declarations: Declaration[],
    private readonly currentOwner: () => number,
    /** Where an unbound name is looked for from, in a language whose names are found outward. */
    private readonly looksFrom?: () => number,
  ) {
    this.module.frame = this.module;
  }

  within<T>(kind: ScopeKind, walk: () => T): T {
    const parent = this.current;
    this.current = { kind, parent, frame: parent.frame, bindings: new Map() };
    if (kind === "function") this.current.frame = this.current;
    const result = kind === "function" ? this.branch(walk) : walk();
    this.current = parent;
    return result;
  }

  /** Walks code that may not run. */
  branch<T>(walk: () => T): T {
    return this.inRegion(false, walk);
  }

  /** Walks code that may run any number of times. */
  loop<T>(walk: () => T): T {
    return this.inRegion(true, walk);
  }

  /** Notes that the current branch ends in a return or a throw. */
  exitBranch(): void {
    this.region.exits = true;
  }

  /** Binds a definition, an import or the receiver. Binding a name again adds an alternative. */
  bind(name: string, value: Expr, scope = this.current): void {
    this.bindingIn(scope, name).fixed.push(value);
  }

  /** Binds a variable that has a declaration of its own, which gathers all that is assigned to the name. */
  bindShared(name: string, variable: number, scope = this.current): void {
    this.bindingIn(scope, name).shared = variable;
  }

  sharedVariable(name: string, scope = this.current): number | undefined {
    return scope.bindings.get(name)?.shared;
  }

  /** Makes the name a local of the scope. It gets its values from `assign`. */
  bindLocal(name: string, type?: TypeExpr, scope = this.current): void {
    const binding = this.bindingIn(scope, name);
    binding.type = type ?? binding.type;
  }

  bindParameter(parameter: number): void {
    const { name, type } = this.declarations[parameter]!;
    this.bindLocal(name, type);
    this.record(name, ref(parameter), "parameter");
  }

  /** Assigns to whichever binding of the name is visible from `scope`. Call it after walking the value. */
  assign(name: string, value: Expr, scope = this.current): void {
    this.record(name, value, "assigns", scope);
  }

  /** What was last assigned to the name, in whatever scope, as far as the walk has come. */
  lastAssigned(name: string): Expr | undefined {
    return this.assignments.findLast((each) => each.name === name)?.value;
  }

  /** Adds to what the name holds without replacing it: an `added` collection. */
  addTo(name: string, value: Expr): void {
    this.record(name, value, "adds");
  }

  /** For the rest of the current branch, the local has this type. */
  narrow(name: string, type: TypeExpr): void {
    this.record(name, { op: "narrowed", of: this.use(name), type }, "narrows");
  }

  /** The name's value here. The result reads as `global` until `finish` fills it in, so keep it; do not copy it. */
  use(name: string): Expr {
    const placeholder = this.unbound(name);
    this.uses.push({ name, scope: this.current, region: this.region, time: ++this.clock, placeholder });
    return placeholder;
  }

  /** The name as if no scope bound it: for a method or a type, where locals cannot hide those. */
  unbound(name: string): Expr {
    return this.looksFrom ? { op: "global", name, from: this.looksFrom() } : { op: "global", name };
  }

  finish(): void {
    for (const assignment of this.assignments) {
      const binding = this.lookUp(assignment);
      if (binding?.shared === undefined) binding?.assignments.push(assignment);
      else if (assignment.role !== "narrows") {
        (this.declarations[binding.shared]!.values ??= []).push(assignment.value);
        (binding.sharedAssignments ??= []).push(assignment);
      }
    }
    for (const use of this.uses) {
      const binding = this.lookUp(use);
      if (!binding) continue;
      delete (use.placeholder as { name?: string }).name;
      if (this.looksFrom) delete (use.placeholder as { from?: number }).from;
      Object.assign(use.placeholder, this.valueAt(use, binding));
    }
  }

  private inRegion<T>(repeats: boolean, walk: () => T): T {
    const parent = this.region;
    const region = (this.region = { parent, repeats, start: ++this.clock, end: Infinity, exits: false });
    const result = walk();
    region.end = ++this.clock;
    this.region = parent;
    return result;
  }

  private bindingIn(scope: Scope, name: string): Binding {
    return getOrCreate(scope.bindings, name, () => ({ since: this.clock, fixed: [], assignments: [] }));
  }

  private record(name: string, value: Expr, role: Assignment["role"], scope = this.current): void {
    this.assignments.push({
      name,
      scope,
      region: this.region,
      time: ++this.clock,
      value,
      role,
      owner: this.currentOwner(),
    });
  }

  private lookUp({ name, scope: from, time }: Point): Binding | undefined {
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      const binding = scope.bindings.get(name);
      if (binding && (scope.kind !== "class" || (scope.frame === from.frame && binding.since < time))) return binding;
    }
    return undefined;
  }

  private valueAt(use: Point, binding: Binding): Expr {
    if (binding.assignments.length > MAX_ASSIGNMENTS) return this.declaredOnly(use.name, binding);
    const reaching = reachingAssignments(use, binding.assignments);
    if (reaching.length > MAX_REACHING_ASSIGNMENTS) return this.declaredOnly(use.name, binding);
    const parts = [...binding.fixed, ...reaching.map((each) => (each.bound ??= this.declareAssigned(each, binding)))];
    if (binding.shared !== undefined) {
      const now = this.reassignedAt(use, binding);
      parts.push(now ? { op: "ref", to: binding.shared, now } : ref(binding.shared));
    }
    return parts.length === 0 ? this.declaredOnly(use.name, binding) : union(parts);
  }

  /** A module's own statements run in order, so among them its variable is like a local, unless other code assigns it. */
  private reassignedAt(use: Point, binding: Binding): Expr | undefined {
    const { shared, sharedAssignments: all = [] } = binding;
    if (all.length < 2 || all.length > MAX_REACHING_ASSIGNMENTS || use.scope !== this.module) return undefined;
    if (this.declarations[shared!]!.type || all.some(({ role, owner }) => role === "assigns" && owner !== 0))
      return undefined;
    const reaching = reachingAssignments(use, all);
    if (reaching.length === all.length || !reaching.some(({ role }) => role === "assigns")) return undefined;
    return union(reaching.map((each) => (each.bound ??= this.declareAssigned(each, binding))));
  }

  /** It goes through a declaration, because the type may mention this very name. */
  private declaredOnly(name: string, binding: Binding): Expr {
    const { type } = binding;
    if (!type) return UNKNOWN;
    return (binding.typed ??= ref(
      this.declarations.push({ kind: "variable", name, parent: 0, local: true, type }) - 1,
    ));
  }

  private declareAssigned({ name, value, owner, role }: Assignment, binding: Binding): Expr {
    const type = role === "assigns" ? binding.type : undefined;
    // What holds other expressions may hold this very name.
    const isFlat = value.op === "external" && !value.parts && !value.items;
    const needsNoMemory = value.op === "result" || value.op === "unknown" || isFlat;
    if (role === "parameter" || (needsNoMemory && !type)) return value;
    return ref(
      this.declarations.push({ kind: "variable", name, parent: owner, local: true, type, values: [value] }) - 1,
    );
  }
}

function reachingAssignments(use: Point, assignments: Assignment[]): Assignment[] {
  const reaching: Assignment[] = [];
  /** The last assignment that always runs before the use hides all before it. */
  let dominating: Assignment | undefined;
  for (let index = assignments.length - 1; index >= 0 && reaching.length <= MAX_REACHING_ASSIGNMENTS; index--) {
    const assignment = assignments[index]!;
    const { role, region, time } = assignment;
    const encloses = time < use.time && use.time < region.end;
    if (role === "adds") reaching.push(assignment);
    else if (assignment.scope.frame !== use.scope.frame) {
      // A closure may run at any time, but a narrowing around it is nearly always meant for it.
      if (role !== "narrows" || encloses) reaching.push(assignment);
    } else if (time < use.time && !dominating) {
      if (encloses) dominating = assignment;
      if (encloses || (role !== "narrows" && !region.exits)) reaching.push(assignment);
    }
  }
  let loopEnd = 0;
  for (let region: Region | undefined = use.region; region; region = region.parent) {
    if (region.repeats && region.start > (dominating?.time ?? 0)) loopEnd = region.end;
  }
  if (loopEnd === 0) return reaching;
  const comesAround = ({ role, time, scope, region }: Assignment): boolean =>
    role === "assigns" && time > use.time && time < loopEnd && scope.frame === use.scope.frame && !region.exits;
  return [...reaching, ...assignments.filter(comesAround)];
}

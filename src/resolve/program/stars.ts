/**
 * Finds a name behind star imports and exports. Asking every module behind a barrel for every name, and recording each
 * question, costs the square of the modules. So an answer depends on two keys only: the name, wherever it is exported,
 * and the stars' targets, which in turn depend on the stars behind them.
 */
import { appendTo } from "../../model/collections";
import type { Expr } from "../../model/facts";
import { EXTERNAL, Kind, UNKNOWN, type Value } from "../flow/values";
import { keyOf, textKey, Topic } from "../incremental/keys";
import type { Cell } from "../incremental/tracker";
import type { Modules, Referent } from "./modules";
import type { Program } from "./program";
import type { Entity, Unit } from "./unit";

type StarList = "starImports" | "starExports";

/** Where one file's stars lead. */
interface Fan {
  branches: Branch[];
  /** Whether anything behind it may have a name that no file of the project shows. */
  isOpen: boolean;
  /** Good for one epoch, since an edit that only adds a name leaves the fan as it is. */
  index?: { epoch: number; leavesByName: Map<string, Branch[]>; others: Branch[] };
}

interface Branch {
  place: number;
  module: Value;
  /** The files' module declarations, which outlive an edit, each with the stars that it passes on. */
  files: { module: Entity; fan?: Fan }[];
}

export class Stars {
  private readonly cells: Record<StarList, Map<Entity, Cell<Fan>>> = { starImports: new Map(), starExports: new Map() };

  constructor(
    private readonly program: Program,
    private readonly modules: Modules,
  ) {}

  /** The declarations that the files' stars bring in by that name, nearest first, or else why there may be some. */
  find(units: readonly Unit[], list: StarList, name: string): Referent[] {
    const fans = units.flatMap((unit) => (unit.facts[list]?.length ? this.fanOf(unit, list) : []));
    if (fans.length === 0) return [];
    this.program.tracker.read(textKey(Topic.Exported, name));
    const isExported = this.program.hasLoadedExport(name);
    const found = new Set<Referent>();
    const doubts = new Set<Referent>();
    const queue = new Map<Value, Branch>();
    const enter = (fan: Fan): void => {
      if (!isExported && !fan.isOpen) return;
      for (const branch of this.branchesFor(fan, name)) if (!queue.has(branch.module)) queue.set(branch.module, branch);
    };
    fans.forEach(enter);
    for (const { module, files } of queue.values()) {
      if (module.kind === Kind.Namespace)
        for (const each of module.entity!.members?.get(name) ?? [EXTERNAL]) doubts.add(each);
      else if (module.kind !== Kind.Module) doubts.add(module);
      else if (module.module!.package !== undefined)
        for (const each of this.modules.member(module, name)) (each === EXTERNAL ? doubts : found).add(each);
      for (const { module: declaration, fan } of files) {
        const { unit } = declaration;
        if (!isPassedOn(unit, name)) continue;
        const own = unit.exported.get(name);
        for (const entity of own ?? []) found.add(entity);
        if (own) continue;
        if (unit.moduleValue) doubts.add(UNKNOWN);
        if (fan) enter(fan);
      }
    }
    return [...(found.size > 0 ? found : doubts)];
  }

  /** All but the branches that certainly lack the name, in the order of the source. */
  private branchesFor(fan: Fan, name: string): readonly Branch[] {
    if (fan.branches.length === 1) return fan.branches;
    const { epoch } = this.program.tracker;
    if (fan.index?.epoch !== epoch) {
      const index = (fan.index = { epoch, leavesByName: new Map<string, Branch[]>(), others: [] as Branch[] });
      for (const branch of fan.branches) {
        if (isOpenItself(branch) || branch.files.some((file) => file.fan)) index.others.push(branch);
        else for (const each of namesOf(branch)) appendTo(index.leavesByName, each, branch);
      }
    }
    const { leavesByName, others } = fan.index;
    const leaves = leavesByName.get(name);
    return leaves ? [...leaves, ...others].sort((a, b) => a.place - b.place) : others;
  }

  /** Stars can run in a circle and in long chains, so all that lies behind the file is made in one loop. */
  private fanOf(start: Unit, startList: StarList): Fan {
    const { tracker } = this.program;
    const made: { cell: Cell<Fan>; unit: Unit; stars: Expr[] }[] = [];
    const read = (unit: Unit, list: StarList): Fan => {
      const known = this.cells[list].get(unit.module);
      if (tracker.holds(known)) return tracker.readCell(known);
      const key = keyOf(list === "starImports" ? Topic.StarImports : Topic.StarExports, unit.module.key);
      const cell = tracker.compute<Fan>(key, () => ({ branches: [], isOpen: false }));
      this.cells[list].set(unit.module, cell);
      made.push({ cell, unit, stars: unit.facts[list]! });
      return tracker.readCell(cell);
    };
    const first = read(start, startList);
    for (const { cell, unit, stars } of made) {
      cell.value.branches = tracker.runAs(cell.key, () => {
        this.program.readShape(unit.module);
        return stars.map((star, place) => {
          const module = star.op === "module" ? this.modules.locate(star.specifier, unit) : UNKNOWN;
          const files = this.modules.unitsOf(module).map((target) => ({
            module: target.module,
            fan: target.facts.starExports?.length ? read(target, "starExports") : undefined,
          }));
          return { place, module, files };
        });
      });
    }
    if (made.length > 0) markOpen(made.map(({ cell }) => cell.value));
    return first;
  }
}

function isPassedOn({ family, facts }: Unit, name: string): boolean {
  const { privatePrefix, defaultExport } = family.traits;
  const isPublic = facts.publicNames?.includes(name) ?? !(privatePrefix && name.startsWith(privatePrefix));
  return isPublic && name !== defaultExport;
}

function namesOf({ files }: Branch): Set<string> {
  return new Set(files.flatMap(({ module }) => [...module.unit.exported.keys()]));
}

function isOpenItself({ module, files }: Branch): boolean {
  if (module.kind !== Kind.Module || module.module!.package !== undefined) return true;
  return files.some((file) => file.module.unit.moduleValue);
}

function markOpen(fans: readonly Fan[]): void {
  const leadingTo = new Map<Fan, Fan[]>();
  const open = new Set<Fan>();
  for (const fan of fans) {
    if (fan.branches.some(isOpenItself)) open.add(fan);
    for (const { fan: next } of fan.branches.flatMap(({ files }) => files)) {
      if (next?.isOpen) open.add(fan);
      else if (next) appendTo(leadingTo, next, fan);
    }
  }
  for (const fan of open) {
    fan.isOpen = true;
    for (const each of leadingTo.get(fan) ?? []) open.add(each);
  }
}

import type { Gates } from "../incremental/gates";
import { DeclaredTypes } from "../installed/declared-types";
import type { Hierarchy } from "../program/hierarchy";
import type { Lookup } from "../program/lookup";
import type { Modules } from "../program/modules";
import type { Names } from "../program/names";
import type { Program } from "../program/program";
import { Summaries } from "../wiring/summaries";
import { AddedMembers } from "./added-members";
import { Calls } from "./calls";
import { Containers } from "./containers";
import { Evaluator } from "./evaluator";
import { FreeNames } from "./free-names";
import { Generics } from "./generics";
import { Members } from "./members";
import { Solver } from "./solver";
import { Types } from "./types";

/**
 * The evaluator from expressions to values, in parts that call each other. It never looks at a function's callers:
 * a parameter is an `Argument` value, which a call replaces by what it passes and `Callers` by what any call does.
 */
export class Flow {
  readonly solver: Solver;
  readonly evaluator = new Evaluator(this);
  readonly types: Types;
  readonly summaries: Summaries;
  readonly declaredTypes: DeclaredTypes;
  readonly freeNames: FreeNames;
  readonly addedMembers = new AddedMembers(this);
  readonly generics = new Generics(this);
  readonly members = new Members(this);
  readonly containers = new Containers(this);
  readonly calls = new Calls(this);

  constructor(
    readonly program: Program,
    readonly modules: Modules,
    readonly names: Names,
    readonly hierarchy: Hierarchy,
    readonly lookup: Lookup,
    readonly gates: Gates,
  ) {
    this.summaries = new Summaries(this);
    this.declaredTypes = new DeclaredTypes(this);
    this.types = new Types(this);
    this.freeNames = new FreeNames(this);
    this.solver = new Solver(program.tracker);
  }
}

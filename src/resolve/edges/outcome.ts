import type { DoubtReason } from "../../model/graph";
import { LIMITED, RETURNED, type Value } from "../flow/values";
import type { Entity } from "../program/unit";

const SPECIFIC_REASONS: DoubtReason[] = ["returned", "limit", "overrides"];

export function reasonFor(unknown: Value): DoubtReason {
  return unknown === RETURNED ? "returned" : unknown === LIMITED ? "limit" : "unknown";
}

/** Where one site may lead. */
export class Outcome {
  /** Symbols of which one runs. */
  readonly targets: Entity[] = [];
  /** Symbols that run as well: a decorator's wrapper, a second constructor, a callback that the library calls. */
  readonly companions: Entity[] = [];
  /** Methods that it names and never runs, since they are abstract or always overridden. */
  readonly overridden: Entity[] = [];
  /** Overrides that are only among many with the right name. */
  readonly unlikely: Entity[] = [];
  /** The classes that it makes. */
  readonly classes: Entity[] = [];
  mayBeUnknown = false;
  /** It may have targets that were not found, and not only targets that may not run. */
  isIncomplete = false;
  unknownBecause: DoubtReason = "unknown";
  /** The name of a method that it calls, which has too many overrides to follow. */
  wideMethod: string | undefined;
  mayBeExternal = false;
  /** It may run an anonymous function of the project, which is no symbol. */
  mayBeAnonymous = false;

  /** The most specific reason stays, whatever the order. */
  noteUnknown(reason: DoubtReason): void {
    this.mayBeUnknown = this.isIncomplete = true;
    if (SPECIFIC_REASONS.indexOf(reason) > SPECIFIC_REASONS.indexOf(this.unknownBecause)) this.unknownBecause = reason;
  }

  /** It has no target so far, and need not leave the project. */
  get isGuessable(): boolean {
    return this.targets.length === 0 && !this.mayBeAnonymous && (this.mayBeUnknown || !this.mayBeExternal);
  }

  /** Nothing at all is known of what it runs. */
  get isBlank(): boolean {
    return this.targets.length === 0 && !this.mayBeExternal && !this.mayBeAnonymous;
  }
}

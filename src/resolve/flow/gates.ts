/**
 * Values flow in one large cycle through much of a project, so an edit seems to reach most files and changes few. The
 * answers that cross functions are therefore gates: what a function returns, a variable outside one holds, and callers
 * pass. Each leaves a digest, and staleness passes it only if it comes out differently.
 */
import { groupBy } from "../../model/collections";
import { hashText, mix } from "../../model/hash";
import type { DigestTable } from "../incremental/digest-table";
import { keyOf, textKey, Topic } from "../incremental/keys";
import { MAX_CALLER_HOPS } from "../limits";
import type { Program } from "../program/program";
import type { Entity, Unit } from "../program/unit";
import { OVERFLOW } from "./solver";
import { LIMITED, RETURNED, type Value, type Values } from "./values";

/** What the entity holds or returns, or with `hops` what is passed for it. */
export interface Question {
  entity: Entity;
  hops?: number;
}

export function keyOfQuestion(entity: Entity, hops?: number): number {
  return hops === undefined ? keyOf(Topic.Held, entity.key) : keyOf(Topic.Arguments, entity.key + hops);
}

export function isGated({ declaration: { kind }, parent, unit }: Entity): boolean {
  if (unit.isLibrary) return false;
  return kind === "function" || (kind === "variable" && parent!.declaration.kind !== "function");
}

export class Gates {
  private unrecorded: { key: number; entity: Entity; answer: { value: Values } }[] = [];

  constructor(
    private readonly program: Program,
    private readonly digests: DigestTable,
  ) {}

  /** @param answer need not be final before `record` */
  note(key: number, entity: Entity, answer: { value: Values }): void {
    this.unrecorded.push({ key, entity, answer });
  }

  /** @param areWhole false after a failure, which leaves answers half done */
  record(areWhole = true): void {
    for (const { key, entity, answer } of this.unrecorded)
      this.digests.set(key, entity.unit.module.key, areWhole ? digestOf(answer.value) : 0);
    this.unrecorded = [];
  }

  /**
   * Tells whether a gate's answer differs from the one on record, or may. Use it up before the next `record`.
   * @param edited the keys that the update changed itself
   */
  judge(edited: ReadonlySet<number>, answer: (question: Question) => Values): (key: number) => boolean {
    const paths = groupBy(this.program.paths, (path) => textKey(Topic.Body, path));
    const questions = new Map<Unit, Map<number, Question[]>>();
    // Whoever is handed a declaration reads it, and counts on the answer to depend on its shape.
    const isEdited = (entity?: Entity): boolean => !!entity && (edited.has(entity.key) || isEdited(entity.parent));
    const isUncertain = (value?: Value): boolean =>
      !!value && (value.module !== undefined || isEdited(value.entity) || isUncertain(value.inner));
    return (key) => {
      const recorded = this.digests.get(key);
      const unit = recorded && this.program.unit(only(paths.get(recorded.file)) ?? "");
      if (!unit) return true;
      if (!questions.has(unit)) questions.set(unit, questionsIn(unit));
      const question = only(questions.get(unit)!.get(key));
      if (!question || isEdited(question.entity)) return true;
      const values = answer(question);
      return digestOf(values) !== recorded.digest || values.some(isUncertain);
    };
  }
}

/** Things that share a key cannot be told apart. */
function only<T>(items: readonly T[] | undefined): T | undefined {
  return items?.length === 1 ? items[0] : undefined;
}

function questionsIn({ entities }: Unit): Map<number, Question[]> {
  const questions = entities.flatMap((entity): Question[] =>
    entity.declaration.kind === "parameter"
      ? Array.from({ length: MAX_CALLER_HOPS }, (_, index) => ({ entity, hops: index + 1 }))
      : isGated(entity)
        ? [{ entity }]
        : [],
  );
  return groupBy(questions, ({ entity, hops }) => keyOfQuestion(entity, hops));
}

/** The same in every process, and whatever the order of the values. */
function digestOf(values: Values): number {
  let digest = values === OVERFLOW ? 1 : 2;
  for (const value of values) digest = (digest + hashOf(value)) | 0;
  return digest;
}

function hashOf(value: Value): number {
  const { kind, entity, mode, slot, key, inner } = value;
  const cause = value === LIMITED ? 1 : value === RETURNED ? 2 : 0;
  const hash = mix(mix(mix(mix(mix(1, kind), cause), mode), slot), entity?.key ?? 0);
  return mix(key === undefined ? hash : hashText(`${typeof key} ${key}`, hash), inner ? hashOf(inner) : 0);
}

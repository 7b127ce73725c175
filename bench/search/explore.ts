import type { Engine } from "../../src/engine/engine-api";
import { groupBy } from "../../src/model/collections";
import { formatNumber } from "../../src/model/wording";
import type { Exploration } from "../../src/tools/discovery/explore";
import { ask, withCopyOf } from "./corpus";
import labelled from "./questions.json";

type Question = (typeof labelled.questions)[number];

interface Outcome {
  question: Question;
  missing: string[];
  answerSize: number;
  /** Of the files that hold the needed functions. */
  neededFilesSize: number;
  /** Of the files that the answer shows source from. */
  shownFilesSize: number;
}

/** Whether explore, at its default budget and without embeddings, shows all the code of every needed function. */
export async function exploreTable(forTuning: boolean): Promise<string[][]> {
  const outcomes: Outcome[] = [];
  for (const [name, questions] of groupBy(forTuning ? labelled.tuning : labelled.questions, (it) => it.package)) {
    await withCopyOf([name], async (engine) => {
      for (const question of questions) outcomes.push(await answer(engine, question));
    });
  }
  const sizes = (some: Outcome[]): string[] =>
    (["answerSize", "neededFilesSize", "shownFilesSize"] as const).map((key) =>
      formatNumber(some.reduce((sum, it) => sum + it[key], 0)),
    );
  const hits = outcomes.filter(({ missing }) => missing.length === 0).length;
  return [
    ["question", "characters", "needed files", "shown files", "result"],
    ...outcomes.map((it) => [
      `${it.question.package}: ${it.question.question}`.slice(0, 60),
      ...sizes([it]),
      it.missing.length === 0 ? "hit" : `lacks ${it.missing.join(", ")}`,
    ]),
    ["all", ...sizes(outcomes), `${hits} of ${outcomes.length}`],
  ];
}

async function answer(engine: Engine, question: Question): Promise<Outcome> {
  const { graph, readSource } = engine.project;
  const data = await ask<Exploration>(engine, "explore", { query: question.question });
  const needed = question.needs.map((ending) => {
    const found = graph.symbolNames().filter(({ id }) => id.endsWith(`/${ending}`));
    if (found.length !== 1) throw new Error(`${ending} names ${found.length} symbols.`);
    return graph.symbol(found[0]!.id)!;
  });
  const missing = needed.filter(
    ({ file, startLine, endLine }) =>
      !data.symbols.some(
        (shown) => !shown.cut && shown.file === file && shown.start_line <= startLine && endLine <= shown.end_line,
      ),
  );
  const sizeOf = (symbols: { file: string }[]): number =>
    [...new Set(symbols.map(({ file }) => file))].reduce((sum, file) => sum + readSource(file).length, 0);
  return {
    question,
    missing: missing.map(({ qualifiedName }) => qualifiedName),
    answerSize: JSON.stringify(data).length,
    neededFilesSize: sizeOf(needed),
    shownFilesSize: sizeOf(data.symbols),
  };
}

/** A trace credits work to the test that happened to do it. These rules find the others that use what it left behind. */
import { isConstructor } from "../../graph/members";
import { dynamicsOf } from "../../languages/dynamics";
import type { GraphSymbol } from "../../model/graph";
import type { TestTrace, TracedState } from "../../runtime/observations";
import { addCachedValue } from "./cached-values";
import { isCallable, isMarked, withHeirs } from "./classes";
import type { Effects } from "./effects";
import { NameUsers } from "./name-users";
import { addSpellers, familyOf, filesNear } from "./other-files";
import type { Scene } from "./scene";
import { touchOf } from "./touches";

export function addWorkDoneOnce(scene: Scene, effects: Effects, state: TracedState): void {
  addKeptFiles(scene, effects, state.family);
  addUnlinkedFixtures(scene, effects, state);
  const touched = scene.traces.filter((trace) => touchOf(trace, effects, scene, state));
  const users = new NameUsers(scene, effects);
  for (const [symbol, cause] of codeBehind(touched, scene, effects)) {
    addCachedValue(symbol, cause, scene, users, effects);
    addKeptObjects(symbol, cause, scene, effects);
  }
}

/** The functions whose results may differ: those that the change alters, and their callers in the same tests. */
function codeBehind(touched: TestTrace[], { graph, comparison }: Scene, effects: Effects): [GraphSymbol, string][] {
  const reached = new Map(effects.code);
  for (const trace of touched) {
    for (const file of trace.dataFiles.filter((path) => effects.data.has(path))) {
      for (const id of possibleReaders(trace, file)) if (!reached.has(id)) reached.set(id, effects.data.get(file)!);
    }
  }
  const found: [GraphSymbol, string][] = [];
  for (const [id, cause] of reached) {
    const symbol = touched.some(({ symbols }) => symbols.has(id)) ? graph.symbol(id) : undefined;
    if (!symbol || !isCallable(symbol) || symbol.isTest) continue;
    found.push([symbol, cause]);
    for (const { from } of comparison.after.runtime.callsTo(id)) if (!reached.has(from)) reached.set(from, cause);
  }
  return found;
}

/** Only of a source file does a trace say who opened it. A test that copies or scans the project reads them all. */
function possibleReaders({ state: { family, sourceReaders }, symbols }: TestTrace, file: string): Iterable<string> {
  return sourceReaders && familyOf(file) === family ? sourceReaders.filter((id) => symbols.has(id)) : symbols;
}

/** A library keeps what it has read, such as a template, and later tests use it without opening the file. */
function addKeptFiles(scene: Scene, effects: Effects, family: string): void {
  const { graph, traces, startups } = scene;
  const readers = [...traces, ...startups].filter(({ state }) => state.family === family);
  const states = [...new Set(readers.map(({ state }) => state))];
  for (const [path, cause] of effects.data) {
    const isKept =
      states.some(({ libraryReads }) => libraryReads?.includes(path)) ||
      readers.some(({ state, dataFiles }) => !state.libraryReads && dataFiles.includes(path));
    // Source is read as text only to be shown.
    if (!isKept || (graph.file(path) && dynamicsOf(path)?.isLooselyBound)) continue;
    const reason = `${cause}, and a library may keep what it read there for later tests`;
    // Tests ask for their own data by name. An application may compute the name, or leave it to a convention.
    const isTestData = filesNear(graph, path).every(({ isTest }) => isTest);
    if (!isTestData || !addSpellers(scene, path, reason, effects)) effects.everything ??= reason;
  }
}

/** Older traces do not link a shared fixture to one that it asked for as it ran, as a database's set-up is asked for. */
function addUnlinkedFixtures(scene: Scene, effects: Effects, state: TracedState): void {
  if (state.libraryReads) return;
  const { traces, outlines, comparison } = scene;
  for (const fixture of comparison.after.runtime.sharedFixtures(state)) {
    const { name } = fixture;
    const cause = name.startsWith("_") ? undefined : touchOf(fixture, effects, scene, state)?.reason;
    if (cause === undefined) continue;
    const isOwn = traces.some(({ fixtures }) => fixtures.some((used) => used.name === name && used.symbol));
    if (isOwn && [`"${name}"`, `'${name}'`].every((string) => outlines.filesHolding(string).length === 0)) continue;
    effects.everything ??= `${cause}, and the trace is too old to tell which tests use the fixture ${name}`;
  }
}

/**
 * A test that runs an object's methods, or a closure, without having made it uses one that another test made: a library
 * kept it, as it does a middleware or a node of a compiled template.
 */
function addKeptObjects(symbol: GraphSymbol, cause: string, scene: Scene, effects: Effects): void {
  const { graph, traces, startups, comparison } = scene;
  const constructed = comparison.after.runtime.callsFrom(symbol.id).flatMap(({ to }) => graph.symbol(to) ?? []);
  for (const maker of [symbol, ...constructed.filter(isConstructor)]) {
    // What is made at import is accounted for by that import.
    if (startups.some(({ symbols }) => symbols.has(maker.id))) continue;
    const home = isConstructor(maker) ? graph.symbol(maker.parent!)! : maker;
    const parts = (home === maker ? [home] : withHeirs(graph, home)).flatMap(({ id, file }) =>
      graph.symbolsIn(file).filter((part) => part.parent === id && isCallable(part) && needsObject(part, scene)),
    );
    for (const { id } of parts) {
      const isKept = traces.some(({ symbols }) => symbols.has(id) && !symbols.has(maker.id));
      if (isKept) effects.add("code", id, `${cause}, and what ${maker.id} makes is kept for later tests`);
    }
  }
}

function needsObject(part: GraphSymbol, scene: Scene): boolean {
  return !isConstructor(part) && !isMarked(scene, part, "static");
}

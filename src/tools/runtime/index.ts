import { z } from "zod";
import { fileFilter, lookUpSymbol } from "../../graph/lookup";
import { deadStaticCalls, runtimeOnlyCalls } from "../../graph/call-gaps";
import { runnableParts, testsOfSymbol, untestedSymbols } from "../../graph/tested";
import type { Project } from "../../graph/project";
import { type Scope, scopeFilter } from "../../graph/scope";
import { testsOf } from "../../graph/symbol-tests";
import { counted } from "../../model/wording";
import { fileFilterArgument, scopeArguments, symbolArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { symbolReference } from "../present";
import { callWarnings, showCall } from "../present-calls";
import { defineTool, type Tool } from "../tool";
import { traceWarnings } from "./trace-warnings";

function filterOf(project: Project, args: Scope & { file?: string }): (file: string) => boolean {
  const filters = [fileFilter(project, args.file), scopeFilter(project, args)];
  return (file) => filters.every((includes) => includes(file));
}

const runtimeOnly = defineTool({
  name: "runtime_only_calls",
  description:
    "Calls that the traced tests made but the source does not show: dynamic dispatch, callbacks, registries. " +
    "Most frequent first; `file` is the caller's.",
  input: z.object({ file: fileFilterArgument, ...scopeArguments, ...pagingArguments() }),
  run(args, { project }) {
    const includesFile = filterOf(project, args);
    const edges = runtimeOnlyCalls(project, includesFile);
    const warnings = [
      ...traceWarnings(project, includesFile),
      ...callWarnings(project, { edges, guessesLeftOut: 0 }, "any"),
    ];
    return { ...pageOf(edges, args, (edge) => showCall(project, edge)), warnings };
  },
});

const deadStatic = defineTool({
  name: "dead_static_calls",
  description:
    "Calls in the source that no traced test made. `reason` tells call_never_made (the caller ran) from " +
    "caller_never_ran and caller_changed (edited since).",
  input: z.object({ file: fileFilterArgument, ...scopeArguments, ...pagingArguments() }),
  run(args, { project }) {
    const includesFile = filterOf(project, args);
    const page = pageOf(deadStaticCalls(project, includesFile), args, (call) => ({
      ...showCall(project, call),
      reason: call.reason,
      line_ran: call.lineRan,
    }));
    return { ...page, warnings: traceWarnings(project, includesFile) };
  },
});

const testsFor = defineTool({
  name: "tests_for",
  description:
    "The tests that really ran a function, a route, or any function of a class or file, with their last outcome. " +
    "Use to pick the tests for an edit.",
  input: z.object({ symbol: symbolArgument, ...pagingArguments() }),
  run(args, { project }) {
    const { runtime } = project;
    const symbol = lookUpSymbol(project, args.symbol);
    const parts = runnableParts(project, symbol).filter(({ id }) => runtime.hasRun(id));
    const tests = testsOfSymbol(project, symbol);
    const warnings = traceWarnings(project, (file) => file === symbol.file);
    if (symbol.kind === "variable")
      warnings.push("A trace sees calls, not reads. impact_of_symbol shows what uses a variable.");
    if (parts.some(({ id }) => runtime.isStale(id))) {
      warnings.push(`${symbol.id} was edited after its last trace, so other tests may reach it now.`);
    }
    if (tests.length === 0 && parts.length > 0 && symbol.kind !== "route")
      warnings.push("It ran only while modules were imported or tests collected.");
    const inSource =
      tests.length > 0 ? [] : testsOf(project, symbol).filter(({ provenance }) => provenance === "static");
    if (inSource.length > 0)
      warnings.push(
        `The source leads to it from ${counted(inSource.length, "test")}, such as ${inSource[0]!.id}. impact_of_symbol lists them.`,
      );
    const page = pageOf(tests, args, ({ durationMs, ...test }) => {
      const trace = runtime.traceOf(test.id)!;
      const phases = new Set(parts.flatMap(({ id }) => (trace.symbols.has(id) ? trace.phasesOf(id) : [])));
      return { ...test, duration_ms: durationMs, phases: [...phases] };
    });
    return { ...page, warnings };
  },
});

const untested = defineTool({
  name: "untested_symbols",
  description:
    "Functions and methods that no traced test ran; with `kind`, classes or modules none of whose functions ran.",
  input: z.object({
    file: fileFilterArgument,
    kind: z.enum(["function", "method", "class", "module"]).optional(),
    path: scopeArguments.path,
    ...pagingArguments(),
  }),
  run(args, { project }) {
    const includesFile = filterOf(project, args);
    const symbols = untestedSymbols(project, includesFile, args.kind ? [args.kind] : ["function", "method"]);
    const page = pageOf(symbols, args, (symbol) => ({
      ...symbolReference(symbol),
      ran_at_import: runnableParts(project, symbol).some(({ id }) => project.runtime.hasRun(id)) || undefined,
    }));
    return { ...page, warnings: traceWarnings(project, includesFile) };
  },
});

export const runtimeTools: Tool[] = [runtimeOnly, deadStatic, testsFor, untested];

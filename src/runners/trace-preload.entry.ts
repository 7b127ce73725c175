/**
 * The tracer for JavaScript. `NODE_OPTIONS` loads it into every process and thread of a run: the runner's, which it hooks
 * into, and those that tests start, which only record.
 */
import { syncBuiltinESMExports } from "node:module";
import vm from "node:vm";
import { isMainThread, parentPort } from "node:worker_threads";
import { jestHooks } from "./jest/hooks";
import { mochaHooks } from "./mocha/hooks";
import { nodeHooks } from "./node/hooks";
import { noteFileReads } from "./scripts/tracer/file-reads";
import { hookCommonJs, hookEsModules, type RunnerHooks } from "./scripts/tracer/module-hooks";
import { loadWhole, probesOf } from "./scripts/tracer/probes";
import { recorder } from "./scripts/tracer/recorder";
import { noteRequests } from "./scripts/tracer/requests";
import { inheritedContext, isInRun, records, runUntraced, settings } from "./scripts/tracer/run";
import { isWantedFile } from "./scripts/tracer/test-file";
import { VERSION_VARIABLE } from "./scripts/variables";
import { runVitest } from "./vitest/main";
import { tracingRunner } from "./vitest/worker";

const HOOKS: Record<string, (() => RunnerHooks) | undefined> = { jest: jestHooks, mocha: mochaHooks, node: nodeHooks };
/** What instrumented code, and the small files that the launcher writes for a runner, know as `__callweave`. */
const TRACER = { file: probesOf, whole: loadWhole, isWantedFile, runVitest, tracingRunner };

function offerTracer(global: object): void {
  Reflect.defineProperty(global, "__callweave", { value: TRACER, configurable: true });
}

function start(): void {
  recorder.start(settings.session);
  offerTracer(globalThis);
  vm.createContext = new Proxy(vm.createContext, {
    apply(create, self, args) {
      const context = Reflect.apply(create, self, args) as object;
      offerTracer(context);
      return context;
    },
  });
  // V8 counts by offset, and would count the probes.
  const isCovered = Boolean(process.env.NODE_V8_COVERAGE) || process.execArgv.includes("--experimental-test-coverage");
  if (isCovered && inheritedContext) recorder.hasLostCalls = true;
  else if (isCovered) runUntraced("probes would change the figures of Node's own coverage. Trace without coverage.");
  if (!inheritedContext) {
    records.add(["session", process.versions.node, process.env[VERSION_VARIABLE] || process.versions.node, null]);
    records.write();
  }
  const hooks = inheritedContext ? { loadsNatively: true } : (HOOKS[settings.runner]?.() ?? {});
  hookCommonJs(hooks, !isCovered);
  if (hooks.loadsNatively && !isCovered) hookEsModules();
  noteFileReads();
  noteRequests();
  syncBuiltinESMExports();
  process.on("exit", () => recorder.write());
}

const isLoaderThread = !isMainThread && !parentPort;
if (isInRun && !isLoaderThread && !("__callweave" in globalThis)) start();

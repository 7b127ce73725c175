/** Inside jest: probes go into what its transformer returns, and the events of jest-circus tell which test is running. */
import type { Script, SourceMap } from "../scripts/instrument/table";
import { withoutNotingReads } from "../scripts/tracer/file-reads";
import type { LoadedModule, RunnerHooks } from "../scripts/tracer/module-hooks";
import { recorder } from "../scripts/tracer/recorder";
import { projectPath, readFileSync, runUntraced } from "../scripts/tracer/run";
import { leaveTests } from "../scripts/tracer/test-file";
import {
  sharedFile,
  sourceAt,
  splitInlineMap,
  wholeFileNote,
  withInlineMap,
  withProbes,
} from "../scripts/tracer/transform";
import { CircusFile, type CircusEvent, type CircusState } from "./circus";

interface Transformed {
  code: string;
  originalCode: string;
  sourceMapPath: string | null;
}

interface Options {
  isInternalModule?: boolean;
  collectCoverage?: boolean;
  coverageProvider?: string;
}

interface Transformer {
  transform(file: string, options: Options, source?: string): Transformed;
  transformAsync(file: string, options: Options, source?: string): Promise<Transformed>;
}

interface Environment {
  global: { process: NodeJS.Process };
  handleTestEvent?(event: CircusEvent, state: CircusState): unknown;
}

type Adapter = (...args: [object, object, Environment, object, string, unknown]) => Promise<unknown>;

/** The transformer keeps what it returns, so this is asked once for each version of a file. */
const probed = new WeakMap<Transformed, Transformed>();

export function jestHooks(): RunnerHooks {
  return {
    patches: [
      [/\/@jest\/transform\/build\/index\.js$/, patchTransform],
      [/\/jest-circus\/(build\/)?runner\.js$/, patchAdapter],
    ],
  };
}

function patchTransform(module: LoadedModule): void {
  const exported = module.exports as { createScriptTransformer(...args: unknown[]): Promise<Transformer> };
  const createScriptTransformer = async (...args: unknown[]): Promise<Transformer> => {
    const transformer = await exported.createScriptTransformer(...args);
    const [transform, transformAsync] = [
      transformer.transform.bind(transformer),
      transformer.transformAsync.bind(transformer),
    ];
    transformer.transform = (file, options, source) =>
      withoutNotingReads(() => addProbes(file, options, transform(file, options, source)));
    transformer.transformAsync = async (file, options, source) =>
      addProbes(file, options, await withoutNotingReads(() => transformAsync(file, options, source)));
    return transformer;
  };
  // Its exports cannot be assigned to.
  module.exports = Object.create(exported, { createScriptTransformer: { value: createScriptTransformer } }) as object;
}

function addProbes(file: string, options: Options, result: Transformed): Transformed {
  const inside = options.isInternalModule ? undefined : projectPath(file);
  if (inside === undefined) return result;
  if (options.collectCoverage && options.coverageProvider === "v8") {
    runUntraced(
      "probes would change the figures of V8's coverage. Pass --coverage=false, or --coverageProvider=babel.",
    );
    return result;
  }
  if (!probed.has(result))
    probed.set(
      result,
      sourceAt(file) ? withOwnMap(file, inside, result) : { ...result, code: result.code + wholeFileNote(inside) },
    );
  return probed.get(result)!;
}

function withOwnMap(file: string, path: string, result: Transformed): Transformed {
  const parts = [path, result.code];
  const { text } = sharedFile(parts, ".script", () => {
    const script: Script = result.code === result.originalCode ? { code: result.code } : splitInlineMap(result.code);
    if (result.sourceMapPath) script.map = JSON.parse(readFileSync(result.sourceMapPath, "utf8")) as SourceMap;
    return withInlineMap(withProbes(file, path, script, true));
  });
  const map = sharedFile(parts, ".map", () => JSON.stringify(splitInlineMap(text).map ?? null));
  return { ...result, code: text, sourceMapPath: map.text === "null" ? result.sourceMapPath : map.file };
}

function patchAdapter(module: LoadedModule): void {
  const exported = module.exports as Adapter | { default: Adapter };
  const adapter = typeof exported === "function" ? exported : exported.default;
  const traced: Adapter = (...args) => {
    const [, , environment, , testPath] = args;
    const file = new CircusFile(testPath);
    const handle = environment.handleTestEvent?.bind(environment);
    environment.handleTestEvent = (event, state) => {
      file.handle(event, state);
      return handle?.(event, state);
    };
    recorder.processes = [process, environment.global.process];
    file.startCollecting();
    // With `await`, this function would show in the stack of each failure.
    return adapter(...args)
      .catch((error: unknown) => {
        file.failToCollect(error);
        throw error;
      })
      .finally(() => {
        recorder.processes = [process];
        leaveTests();
      });
  };
  module.exports = traced;
}

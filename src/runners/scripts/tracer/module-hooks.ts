/** Adds probes to what Node itself loads, after all of the project's own loaders. */
import Module from "node:module";
import { pathToFileURL } from "node:url";
import { COMMONJS_VARIABLE } from "../variables";
import { type Loaded, probeLoaded, stripTypes } from "./es-modules";
import { recorder } from "./recorder";
import { join, warn } from "./run";
import { sourceAt, withProbesInline } from "./transform";

export interface LoadedModule {
  exports: unknown;
  parent?: { filename?: string } | null;
}

/** What a runner adds to a process. */
export interface RunnerHooks {
  /** Each is given a CommonJS module, once it has run, whose path with `/` matches. */
  patches?: [path: RegExp, patch: (module: LoadedModule) => void][];
  /** Whether the runner leaves loading to Node. */
  loadsNatively?: boolean;
  /** Whether this file tries `import` when `require` refuses an ES module. */
  fallsBackToImport?: RegExp;
}

interface Hooks {
  deregister(): void;
}
type Load = (
  url: string,
  context: { conditions?: Iterable<string> },
  next: (url: string, context: object) => Loaded,
) => Loaded;
const modules = Module as unknown as {
  prototype: { _compile(this: LoadedModule, code: string, file: string, format?: string): unknown };
  /** From Node 18.19. */
  register?: (...args: unknown[]) => void;
  /** From Node 22.15. */
  registerHooks?: (hooks: { load: Load }) => Hooks;
};

export function hookCommonJs({ patches = [], fallsBackToImport }: RunnerHooks, addsProbes: boolean): void {
  const compile = modules.prototype._compile;
  modules.prototype._compile = function (code, file, format) {
    const path = addsProbes && typeof code === "string" ? sourceAt(file) : undefined;
    if (path !== undefined) {
      const plain = stripTypes(code, format);
      const probed = withProbesInline(file, path, plain.source);
      [code, format] = [probed.code, plain.format];
      if (probed.isModule && !modules.registerHooks) refuseOrReport(this, path, fallsBackToImport);
    }
    const result = compile.call(this, code, file, format);
    for (const [pattern, patch] of patches) if (pattern.test(file.replaceAll("\\", "/"))) patch(this);
    return result;
  };
}

/** Before Node 22.15, no hook sees what an ES module imports when it is loaded by `require`. */
function refuseOrReport(module: LoadedModule, path: string, fallsBackToImport: RegExp | undefined): void {
  if (fallsBackToImport?.test(module.parent?.filename ?? "")) {
    throw Object.assign(new Error(`require() of ES Module ${path} not supported.`), { code: "ERR_REQUIRE_ESM" });
  }
  recorder.hasLostCalls = true;
  warn(
    `What ${path} imports ran untraced, as it is an ES module that was loaded by require(). Node 22.15 or newer traces it.`,
  );
}

/** The hook that is registered last has the last word, so this one is registered again after each of the project's. */
export function hookEsModules(): void {
  const { register, registerHooks } = modules;
  if (registerHooks) {
    // What `require` loads has yet to pass through `require.extensions`.
    const load: Load = (url, context, next) =>
      [...(context.conditions ?? [])].includes("require") ? next(url, context) : probeLoaded(url, next(url, context));
    let own = registerHooks({ load });
    modules.registerHooks = (hooks) => {
      const theirs = registerHooks(hooks);
      own.deregister();
      own = registerHooks({ load });
      return theirs;
    };
  } else if (register) {
    const registerOwn = (): void => register(pathToFileURL(join(__dirname, "trace-loader.js")));
    // It starts a thread, which doubles the time of a short process.
    const options = `${process.execArgv.join(" ")} ${process.env.NODE_OPTIONS}`;
    if (!process.env[COMMONJS_VARIABLE] || /--(loader|experimental-)/.test(options)) registerOwn();
    modules.register = (...args) => {
      register(...args);
      registerOwn();
    };
  }
}

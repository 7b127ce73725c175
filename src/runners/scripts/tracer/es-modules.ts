import Module from "node:module";
import { fileURLToPath } from "node:url";
import { readFileSync } from "./run";
import { sourceAt, withProbesInline } from "./transform";

/** What a `load` hook returns. */
export interface Loaded {
  format?: string | null;
  source?: string | ArrayBuffer | Uint8Array | null;
}

/** Node takes the types out only after all hooks, so that is done here, with its own function. */
export function stripTypes(source: string, format: string | undefined): { source: string; format: string | undefined } {
  if (!format?.endsWith("typescript")) return { source, format };
  const { stripTypeScriptTypes } = Module as unknown as {
    stripTypeScriptTypes: (code: string, options: object) => string;
  };
  const isCompiled = (process.features as { typescript?: string }).typescript === "transform";
  const emitWarning = Reflect.get(process, "emitWarning") as unknown;
  // It says that it is experimental, in the output of a test's own child too.
  process.emitWarning = () => undefined;
  try {
    const options = isCompiled ? { mode: "transform", sourceMap: true } : {};
    return { source: stripTypeScriptTypes(source, options), format: format.replace(/-?typescript/, "") || undefined };
  } finally {
    Reflect.set(process, "emitWarning", emitWarning);
  }
}

export function probeLoaded(url: string, loaded: Loaded): Loaded {
  if (!url.startsWith("file:") || !loaded.source || !/^(module|commonjs)/.test(loaded.format ?? "")) return loaded;
  const file = fileURLToPath(url);
  const path = sourceAt(file);
  if (path === undefined) return loaded;
  const text = typeof loaded.source === "string" ? loaded.source : new TextDecoder().decode(loaded.source);
  // CommonJS that no loader has touched gets its probes when it is compiled.
  const isCompiledLater = "registerHooks" in Module && loaded.format!.startsWith("commonjs");
  if (isCompiledLater && text === readFileSync(file, "utf8")) return loaded;
  const { source, format } = stripTypes(text, loaded.format!);
  return { ...loaded, format, source: withProbesInline(file, path, source).code };
}

/** What Python's runners share: the interpreter, and the tracer in `plugin`, which is put on its path for one run. */
import { existsSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, parse } from "node:path";
import { assetPath } from "../../platform/assets";
import { copyFolder } from "../../platform/copy-folder";
import { pathWithin } from "../../platform/project-root";
import type { Command, Launch } from "../runner";
import { findInterpreter } from "./interpreter";

/**
 * @param plugins The runners whose `plugin` folders are needed.
 * @param needs The package that the interpreter must have.
 */
export async function pythonWithTracer(
  launch: Launch,
  plugins: readonly string[],
  needs: string,
): Promise<Pick<Command, "program" | "env" | "stopFile">> {
  const { project, folder, runFolder, settings, env } = launch;
  const { path: program } = await findInterpreter(project.root, launch, { needs, folder });
  forgetTemporaryBytecode(join(settings.cacheFolder, "python"), [project.root, program]);
  // A copy, so that Python writes no bytecode beside the installed plugin.
  const copy = join(runFolder, "plugin");
  for (const name of ["python", ...plugins]) {
    copyFolder(assetPath("dist", "runners", name, "plugin"), copy);
  }
  const PYTHONPATH = [copy, env.PYTHONPATH].filter(Boolean).join(delimiter);
  return { program, env: { PYTHONPATH }, stopFile: join(runFolder, "stop") };
}

/** Modules that tests write to temporary folders have a new path on every run, so their bytecode would pile up. */
function forgetTemporaryBytecode(cacheFolder: string, lasting: readonly string[]): void {
  const temporary = realpathSync.native(tmpdir());
  const mirror = join(cacheFolder, "bytecode", temporary.slice(parse(temporary).root.length));
  for (const name of existsSync(mirror) ? readdirSync(mirror) : []) {
    if (lasting.some((path) => pathWithin(join(temporary, name), path) !== undefined)) continue;
    rmSync(join(mirror, name), { recursive: true, force: true, maxRetries: 3 });
  }
}

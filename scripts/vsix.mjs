import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { installDependencies, node, repoRoot } from "./commands.mjs";
import { writeThirdPartyNotices } from "./notices.mjs";

export const VSIX = join(repoRoot, "callweave.vsix");

/** Builds from nothing, so that no file of an older build is shipped. @returns {void} */
export function buildAfresh() {
  installDependencies();
  rmSync(join(repoRoot, "dist"), { recursive: true, force: true });
  node(["esbuild.mjs"]);
}

/** Packs the current build. @returns {Promise<void>} */
export async function packVsix() {
  writeThirdPartyNotices();
  const { createVSIX } = await import("@vscode/vsce");
  const { repository } = JSON.parse(readFileSync(join(repoRoot, "package.json"), "utf8"));
  await createVSIX({
    cwd: repoRoot,
    packagePath: VSIX,
    dependencies: false,
    allowMissingRepository: true,
    // A marketplace shows the README's pictures only from an address of their own.
    rewriteRelativeLinks: repository !== undefined,
  });
}

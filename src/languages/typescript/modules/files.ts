import type { ProjectView } from "../../language";
import { join } from "../../support/paths";

const ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".d.ts", ".vue"];
/** What a file that is imported by its built name may be called in source, best first. */
const SOURCE_ENDINGS: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};

/** The source file that a path means, with its ending changed or added. */
export function findFile(path: string, project: ProjectView): string | undefined {
  const ending = /\.[cm]?jsx?$/.exec(path)?.[0];
  const renamed = ending && SOURCE_ENDINGS[ending]?.map((each) => path.slice(0, -ending.length) + each);
  const candidates = renamed || (/\.(?:[cm]?tsx?|vue|svelte|astro)$/.test(path) ? [path] : []);
  return [...candidates, ...ENDINGS.map((each) => path + each)].find((each) => project.hasFile(each));
}

export function findFileOrIndex(path: string, project: ProjectView): string | undefined {
  return findFile(path, project) ?? findFile(join(path, "index"), project);
}

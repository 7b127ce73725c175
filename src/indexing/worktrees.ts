import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { gitFolderOf, smallText } from "./git-ignore";

/** The real paths of the same folder in the repository's other worktrees, the main one first. It runs no git. */
export function twinsInOtherWorktrees(root: string): string[] {
  let checkout = root;
  while (gitFolderOf(checkout) === undefined && dirname(checkout) !== checkout) checkout = dirname(checkout);
  const own = gitFolderOf(checkout);
  if (own === undefined) return [];
  const common = resolve(own, smallText(join(own, "commondir"))?.trim() ?? "");
  const records = join(common, "worktrees");
  const markers = (existsSync(records) ? readdirSync(records) : []).flatMap((name) => {
    const marker = smallText(join(records, name, "gitdir"))?.trim();
    return marker ? resolve(records, name, marker) : [];
  });
  return [...(basename(common) === ".git" ? [common] : []), ...markers]
    .map((marker) => join(dirname(marker), relative(checkout, root)))
    .filter((twin) => existsSync(twin))
    .map((twin) => realpathSync.native(twin))
    .filter((twin) => twin !== root);
}

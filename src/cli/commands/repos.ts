import { existsSync, realpathSync, rmSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Command } from "commander";
import { CallweaveError } from "../../model/errors";
import { columns, notice, printJson, printLines, styled } from "../output";
import { bytesUnder, storedRepositories, type StoredRepository } from "../stored-repositories";

export function addRepositoryCommands(program: Command): void {
  const repos = program.command("repos").description("list or remove the stores and clones on this machine");

  repos
    .command("list", { isDefault: true })
    .description("list them, with their sizes")
    .option("--json", "print JSON")
    .action(({ json }: { json?: boolean }) => {
      const all = storedRepositories().map(({ root, url, missing, cacheFolders, dataFolders }) => ({
        root,
        url,
        missing,
        cache_bytes: bytesUnder(cacheFolders),
        data_bytes: bytesUnder(dataFolders),
      }));
      if (json) return printJson(all);
      if (all.length === 0) return notice("Nothing is stored on this machine yet.");
      const rows = all.map((each) => [
        size(each.cache_bytes),
        size(each.data_bytes),
        each.root,
        each.missing ? "(gone)" : (each.url ?? ""),
      ]);
      printLines(columns([["CACHE", "TRACES, EMBEDDINGS", "ROOT"].map((title) => styled("bold", title)), ...rows]));
    });

  repos
    .command("remove")
    .description("delete a root's snapshot, traces and embeddings, and a clone itself; never your own files")
    .argument("<repo>", "a root's path or folder name, or a clone's URL, as `repos list` shows it")
    .action((repo: string) => {
      const { root, cacheFolders, dataFolders } = repositoryNamed(repo);
      const folders = [...cacheFolders, ...dataFolders];
      const freed = bytesUnder(folders);
      for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      printLines([`Removed what was stored for ${root}, which frees ${size(freed)}.`]);
    });
}

function repositoryNamed(name: string): StoredRepository {
  const all = storedRepositories();
  const path = existsSync(name) ? realpathSync.native(name) : resolve(name);
  const exact = all.filter(({ root, url }) => root === path || url === name);
  const matches = exact.length > 0 ? exact : all.filter(({ root }) => basename(root) === name);
  if (matches.length === 1) return matches[0]!;
  if (matches.length === 0)
    throw new CallweaveError("FILE_NOT_FOUND", `Nothing is stored for ${name}. See \`callweave repos list\`.`);
  const candidates = matches.map(({ root }) => root);
  throw new CallweaveError("INVALID_ARGUMENT", `Several roots are named ${name}. Give the path of one.`, {
    candidates,
  });
}

function size(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** `cargo test` takes targets, and parts of the names of the tests in them. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type BuildTool, foldersWith, MAX_FILTER_LENGTH } from "../build-tool";

export const cargo: BuildTool = {
  name: "cargo",
  homeOf: (root, file) => (file.endsWith(".rs") ? foldersWith(root, file, ["Cargo.toml"]).at(-1) : undefined),

  commands({ root, graph }, home, files, args) {
    const cwd = join(root, home);
    const run = (options: string[], filters: string[] = []): { program: string; args: string[]; cwd: string } => {
      const fits = filters.length > 0 && filters.join(" ").length < MAX_FILTER_LENGTH;
      const rest = fits ? [...(args.includes("--") ? [] : ["--"]), ...filters] : [];
      return { program: "cargo", args: ["test", ...options, ...args, ...rest], cwd };
    };
    const targetOf = (file: string): string | undefined =>
      /^tests\/([^/]+?)(\.rs|\/main\.rs)$/.exec(file.slice(home.length))?.[1];
    const inSource = files.filter((file) => file.startsWith(`${home}src/`));
    const targets = files.flatMap((file) => targetOf(file) ?? []);
    // A module among the integration tests may be part of any of them.
    if (inSource.length + targets.length < files.length) return [run(["--tests"])];

    const namesIn = (file: string): string[] =>
      graph.symbolsIn(file).flatMap(({ isTest, name }) => (isTest ? name : []));
    // The module's path finds the tests that macros make. The names find those of a module that `#[path]` has moved.
    const moduleOf = (file: string): string =>
      file.slice(`${home}src/`.length).replace(/(^bin\/[^/]+|(^|\/)(mod|lib|main))?\.rs$/, "");
    const filters = inSource.flatMap((file) => [
      `${moduleOf(file).replaceAll("/", "::") || "tests"}::`,
      ...namesIn(file),
    ]);
    const hasLibrary = existsSync(join(cwd, "src", "lib.rs"));
    return [
      ...(inSource.length > 0 ? [run(hasLibrary ? ["--lib", "--bins"] : ["--tests"], [...new Set(filters)])] : []),
      ...(targets.length > 0 ? [run(targets.flatMap((name) => ["--test", name]))] : []),
    ];
  },
};

/** `go test` takes packages, and a pattern for the tests in them. */
import { join, posix } from "node:path";
import { type BuildTool, foldersWith, MAX_FILTER_LENGTH } from "../build-tool";

export const go: BuildTool = {
  name: "go",
  homeOf: (root, file) => (file.endsWith(".go") ? foldersWith(root, file, ["go.mod"]).at(-1) : undefined),

  commands({ root, graph }, home, files, args) {
    const packageOf = (file: string): string => `./${posix.dirname(file.slice(home.length))}`;
    const testsIn = (file: string): { name: string; kind: string }[] =>
      graph
        .symbolsIn(file)
        .filter(({ name, kind }) => /^(Test|Example|Fuzz)/.test(name) && /^(function|method)$/.test(kind));
    // The methods of a suite, and specs that register themselves, are started by a function in some other file.
    const isNamed = (file: string): boolean =>
      testsIn(file).length > 0 && testsIn(file).every(({ name, kind }) => kind === "function" && name !== "TestMain");
    const whole = new Set(files.filter((file) => !isNamed(file)).map(packageOf));
    const named = files.filter((file) => !whole.has(packageOf(file)));
    const pattern = `^(${[...new Set(named.flatMap(testsIn).map(({ name }) => name))].join("|")})$`;
    const runs = [
      { packages: [...whole], filter: [] },
      {
        packages: [...new Set(named.map(packageOf))],
        filter: pattern.length > MAX_FILTER_LENGTH ? [] : ["-run", pattern],
      },
    ];
    return runs
      .filter(({ packages }) => packages.length > 0)
      .map(({ packages, filter }) => ({
        program: "go",
        args: ["test", ...packages, ...filter, ...args],
        cwd: join(root, home),
      }));
  },
};

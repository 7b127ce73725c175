/** Reads how a package's own scripts start a runner, so that a traced run has the same options and variables. */
import { posix } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseShell } from "shell-quote";
import { readWorkingFile } from "../../platform/working-file";

export interface Manifest {
  scripts?: Record<string, unknown>;
  dependencies?: Record<string, unknown>;
  devDependencies?: Record<string, unknown>;
  [key: string]: unknown;
}

/** A word of a command. The shell would expand one that is a glob. */
export type Word = string | { glob: string };

export interface Invocation {
  /** Such as `jest`, or `node` for a script that has no program of its own. */
  program: string;
  env: Record<string, string>;
  /** For Node itself. */
  nodeOptions: string[];
  args: Word[];
}

/** These start the command that follows them and their own options. */
const WRAPPER = /^(cross-env|env|npx|bunx|c8|nyc|dotenv|exec|pnpm|yarn|npm)$/;
const PROGRAM = /^(vitest|jest|_?mocha|ts-mocha|react-scripts|craco|node|tsx)$/;
const NOT_THE_SUITE = /watch|e2e|browser|debug|update|bench|ui$/;

export function manifestIn(root: string, folder: string): Manifest | undefined {
  const text = readWorkingFile(root, `${folder}package.json`);
  return text === undefined ? undefined : (Object(parseJson(text)) as Manifest);
}

/** Those of `test` first, then those of the scripts that are named like it, with `test:unit` before the others. */
export function invocationsIn({ scripts }: Manifest, env: Record<string, string | undefined> = {}): Invocation[] {
  const commands = new Map(Object.entries(Object(scripts) as object).filter(([, text]) => typeof text === "string"));
  const others = [...commands.keys()].filter((name) => /^(test|unit|spec)/.test(name) && !NOT_THE_SUITE.test(name));
  const followed = new Set<string>();
  const inScript = (name: string, extra: Word[] = [], outer: Record<string, string> = {}): Invocation[] => {
    if (!commands.has(name) || followed.has(name)) return [];
    followed.add(name);
    return splitCommands(commands.get(name) as string, env).flatMap((words) => {
      const { variables, rest } = withoutVariables(words, outer);
      const [first, second, third] = rest;
      const called =
        typeof first === "string" && /^(npm|pnpm|yarn|bun)$/.test(first)
          ? second === "run"
            ? third
            : second
          : undefined;
      if (typeof called === "string" && commands.has(called)) {
        const passed = rest.slice(rest.indexOf(called) + 1).filter((word) => word !== "--");
        return inScript(called, [...passed, ...extra], variables);
      }
      return invocationOf([...rest, ...extra], variables) ?? [];
    });
  };
  return ["test", "test:unit", ...others].flatMap((name) => inScript(name));
}

function splitCommands(script: string, env: Record<string, string | undefined>): Word[][] {
  const commands: Word[][] = [[]];
  try {
    for (const entry of parseShell(script, (name) => env[name] ?? "")) {
      if (typeof entry === "string") commands.at(-1)!.push(entry);
      else if ("pattern" in entry) commands.at(-1)!.push({ glob: entry.pattern });
      else commands.push([]);
    }
  } catch {
    // The shell would refuse it too.
  }
  return commands;
}

function withoutVariables(
  words: Word[],
  outer: Record<string, string>,
): { variables: Record<string, string>; rest: Word[] } {
  const variables = { ...outer };
  for (const [at, word] of words.entries()) {
    const text = typeof word === "string" ? word : word.glob;
    const [, name, value] = /^([A-Za-z_]\w*)=([^]*)/.exec(text) ?? [];
    if (name) variables[name] = value!;
    else if (text !== "cross-env" && text !== "env") return { variables, rest: words.slice(at) };
  }
  return { variables, rest: [] };
}

function programOf(word: Word | undefined): string {
  return typeof word === "string" ? posix.basename(word).replace(/\.[cm]?js$/, "") : "";
}

function invocationOf(words: Word[], env: Record<string, string>): Invocation | undefined {
  const start = WRAPPER.test(programOf(words[0])) ? words.findIndex((word) => PROGRAM.test(programOf(word))) : 0;
  const [program, args] = [programOf(words[start]), words.slice(start + 1)];
  if (!PROGRAM.test(program)) return undefined;
  if (program !== "node" && program !== "tsx") return { program, env, nodeOptions: [], args };
  const loader = program === "tsx" ? ["--import", "tsx"] : [];
  if (args.includes("--test")) return { program: "node", env, nodeOptions: loader, args };
  const at = args.findIndex(
    (word) => typeof word === "string" && word.includes("node_modules") && PROGRAM.test(programOf(word)),
  );
  const nodeOptions = [...loader, ...args.slice(0, at).filter((word) => typeof word === "string")];
  return at < 0 ? undefined : { program: programOf(args[at]), env, nodeOptions, args: args.slice(at + 1) };
}

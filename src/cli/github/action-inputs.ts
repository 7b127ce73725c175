/** The action's inputs, as arguments of the command line. */
import { join, relative } from "node:path";
import { CallweaveError } from "../../model/errors";
import { Git } from "../../platform/git";
import { input, type WorkflowEvent } from "./workflow-run";

export function isOn(name: string): boolean {
  const value = input(name).toLowerCase();
  if (value === "true" || value === "false") return value === "true";
  throw new CallweaveError("INVALID_ARGUMENT", `${name} must be true or false.`);
}

export function inRunnerTemp(...path: string[]): string {
  return join(process.env.RUNNER_TEMP!, ...path);
}

export function commonArguments(root = input("root")): string[] {
  // One job may run the action on several roots.
  const usual = inRunnerTemp("callweave-store", `root-${relative(".", input("root")).replace(/[^\w-]+/g, "_")}`);
  const store = input("store") || process.env.CALLWEAVE_STORE || usual;
  return [`--root=${root}`, `--store=${store}`];
}

/** One a line, so that nothing needs quoting. */
export function extraArguments(): string[] {
  return input("args")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** A checkout has no changes of its own, so without a base every answer would be an empty one. */
export async function baseArguments(event: WorkflowEvent): Promise<string[]> {
  const base = input("base") || (event.pull_request?.base.sha ?? event.merge_group?.base_sha ?? event.before);
  // The first push of a branch has only zeros before it.
  if (!base || /^0+$/.test(base))
    throw new CallweaveError("INVALID_ARGUMENT", `This ${event.name} has no earlier commit to compare with. Set base.`);
  if (!(await (await Git.open(input("root"))).findCommit(base)))
    throw new CallweaveError("ENVIRONMENT", `The base, ${base}, is not in the checkout. Give it fetch-depth: 0.`);
  return [`--base=${base}`];
}

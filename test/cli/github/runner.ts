/**
 * Runs a workflow's jobs as GitHub would. Expressions go through GitHub's own evaluator and action.yml's steps through
 * bash. GitHub's actions for checkouts, caches and artifacts are played here, on folders.
 */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "yaml";
import { assetPath } from "../../../src/platform/assets";
import { TOKENS } from "../../assistant/servers/github-server";
import { tempFolder } from "../../support/workspace";

export interface Site {
  api: string;
  /** The repository that is checked out. */
  origin: string;
  artifacts: string;
  cache: string;
  vars?: object;
  secrets?: object;
  actionPath?: string;
  env?: Record<string, string>;
}

export interface Trigger {
  name: string;
  event: any;
  /** What actions/checkout takes when it is given no ref. */
  ref: string;
}

export interface JobResult {
  result: "success" | "failure" | "skipped";
  log: string;
  summary: string;
  workspace: string;
  /** Of each step with an id. */
  steps: Record<string, { outputs: Record<string, string> }>;
  canWrite: boolean;
  hasCode: boolean;
}

export const readYaml = (...path: string[]) => parse(readFileSync(assetPath(...path), "utf8"));

const expressions = import("@actions/expressions");

async function evaluate(source: string, contexts: object) {
  const { Lexer, Parser, Evaluator, data } = await expressions;
  const cancelled = { name: "cancelled", minArgs: 0, maxArgs: 0, call: () => new data.BooleanData(false) };
  const tree = new Parser(new Lexer(source).lex().tokens, Object.keys(contexts), [cancelled]).parse();
  const values = JSON.parse(JSON.stringify(contexts), data.reviver);
  return new Evaluator(tree, values, new Map([["cancelled", cancelled]])).evaluate().coerceString();
}

async function filled(values: object = {}, contexts: object) {
  const result: Record<string, string> = {};
  for (const [key, value] of Object.entries(values)) {
    const parts = String(value).split(/\$\{\{(.*?)\}\}/s);
    result[key] = (await Promise.all(parts.map((part, place) => (place % 2 ? evaluate(part, contexts) : part)))).join(
      "",
    );
  }
  return result;
}

async function isDue(condition = "true", hasFailed: boolean, contexts: object) {
  if (hasFailed && !condition.includes("cancelled()")) return false;
  return (await evaluate(`!!(${condition.replace(/^\$\{\{|\}\}$/g, "")})`, contexts)) === "true";
}

export async function runWorkflow(workflow: any, { name, event, ref }: Trigger, site: Site) {
  assert.ok(name in workflow.on, `${workflow.name} does not run on ${name}`);
  const isForks = name === "pull_request" && event.pull_request.head.repo.full_name !== "shop/shop";
  const jobs: Record<string, JobResult> = {};
  for (const [id, job] of Object.entries<any>(workflow.jobs)) {
    const [workspace, temp] = [tempFolder(), tempFolder()];
    const permissions = job.permissions ?? workflow.permissions;
    const canWrite = !isForks && permissions["pull-requests"] === "write";
    const state: JobResult = {
      result: "success",
      log: "",
      summary: "",
      workspace,
      steps: {},
      canWrite,
      hasCode: false,
    };
    const token = canWrite ? TOKENS.write : TOKENS.read;
    const github = {
      event,
      event_name: name,
      repository: "shop/shop",
      token,
      run_id: 1,
      sha: "0",
      action_path: site.actionPath ?? assetPath(),
    };
    const needs = job.needs ? { [job.needs]: { result: jobs[job.needs]!.result } } : {};
    const [vars = {}, secrets = {}] = isForks ? [] : [site.vars, site.secrets];
    const contexts = { github, needs, vars, secrets, runner: { temp } };
    const files = { GITHUB_EVENT_PATH: join(temp, "event"), GITHUB_STEP_SUMMARY: join(temp, "summary") };
    writeFileSync(files.GITHUB_EVENT_PATH, JSON.stringify(event));
    writeFileSync(files.GITHUB_STEP_SUMMARY, "");
    const env = {
      ...{ ...process.env, ...site.env, ...files, RUNNER_TEMP: temp, XDG_CACHE_HOME: temp, CALLWEAVE_STORE: undefined },
      ...{
        GITHUB_API_URL: site.api,
        GITHUB_REPOSITORY: "shop/shop",
        GITHUB_EVENT_NAME: name,
        GITHUB_TOKEN: undefined,
        GH_TOKEN: undefined,
      },
    };
    const afterwards: (() => void)[] = [];
    const copy = (from: string, to: string) => void (existsSync(from) && cpSync(from, to, { recursive: true }));

    const played: Record<string, (inputs: Record<string, string>) => void> = {
      "actions/checkout"(inputs) {
        assert.ok(
          !inputs.ref || !["pull_request_target", "workflow_run"].includes(name),
          "Refusing to check out fork code",
        );
        const git = (...args: string[]) => execFileSync("git", args, { cwd: workspace, stdio: "pipe" });
        git("init");
        git("fetch", ...(inputs["fetch-depth"] === "0" ? [] : ["--depth=1"]), site.origin, inputs.ref ?? ref);
        git("checkout", "FETCH_HEAD");
        state.hasCode = true;
      },
      "actions/cache"({ path }) {
        copy(site.cache, path!);
        afterwards.push(() => copy(path!, site.cache));
      },
      "actions/cache/restore": ({ path }) => copy(site.cache, path!),
      "actions/upload-artifact": ({ name, path }) => copy(path!, join(site.artifacts, "1", name!, basename(path!))),
      "actions/download-artifact"(inputs) {
        // Another run's artifacts take a token.
        if (name === "workflow_run") assert.ok(inputs["github-token"] && permissions.actions === "read");
        copy(join(site.artifacts, inputs["run-id"]!, inputs.pattern!), inputs.path!);
      },
    };

    async function runScript(step: any, all: object) {
      const output = join(tempFolder(), "output");
      writeFileSync(output, "");
      const { run, cwd } = await filled({ run: step.run, cwd: step["working-directory"] ?? workspace }, all);
      const child = spawn("bash", ["-eo", "pipefail", "-c", run!], {
        cwd,
        env: { ...env, ...(await filled(step.env, all)), GITHUB_OUTPUT: output },
      });
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (state.log += text));
      if ((await once(child, "close"))[0] !== 0) state.result = "failure";
      const pairs = readFileSync(output, "utf8").matchAll(/^([\w-]+)(?:=(.*)|<<(.+)\n([^]*?)\n\3)$/gm);
      return Object.fromEntries([...pairs].map(([, key, line, , lines]) => [key, line ?? lines]));
    }

    async function runAction(given: Record<string, string>) {
      const action = readYaml("action.yml");
      assert.deepEqual(
        Object.keys(given).filter((key) => !(key in action.inputs)),
        [],
      );
      const each = (table: object, field: string) =>
        Object.fromEntries(Object.entries(table).map(([key, value]) => [key, value[field] ?? ""]));
      const inner = {
        github,
        runner: { temp },
        inputs: { ...(await filled(each(action.inputs, "default"), contexts)), ...given },
        steps: {},
      };
      await runSteps(action.runs.steps, inner);
      return filled(each(action.outputs, "value"), inner);
    }

    async function runSteps(steps: any[], all: { steps: JobResult["steps"] }) {
      for (const step of steps) {
        if (!(await isDue(step.if, state.result === "failure", all))) continue;
        const [inputs, uses] = [await filled(step.with, all), step.uses?.split("@")[0]];
        const outputs = step.run
          ? await runScript(step, all)
          : uses === "OWNER/callweave"
            ? await runAction(inputs)
            : played[uses]!(inputs);
        if (step.id) all.steps[step.id] = { outputs: outputs ?? {} };
      }
    }

    const isHeldUp = job.needs !== undefined && jobs[job.needs]!.result !== "success";
    if (await isDue(job.if, isHeldUp, contexts)) await runSteps(job.steps, { ...contexts, steps: state.steps });
    else state.result = "skipped";
    afterwards.forEach((step) => step());
    jobs[id] = { ...state, summary: readFileSync(files.GITHUB_STEP_SUMMARY, "utf8") };
  }
  return jobs;
}

import assert from "node:assert/strict";
import { lensesFor } from "../../src/graph/lenses";
import type { Engine } from "../../src/engine/engine-api";
import { dependentsOf } from "../../src/graph/impact";
import { lookUpSymbol } from "../../src/graph/lookup";
import { dedent } from "../support/resolve-files";
import { Workspace } from "../support/workspace";
import { viewOf } from "../views/support";

const FILES = {
  "guards.py": dedent(`
    JOBS = []
    def audit(): pass
    def atomic(function):
        def in_transaction(): return function()
        return in_transaction
    def audited(function):
        def with_audit():
            audit()
            return function()
        return with_audit
    def job(function):
        def as_job(): return function()
        JOBS.append(as_job)
        return as_job
    def run_jobs():
        for each in JOBS: each()
    def run_atomically(work):
        wrapped = atomic(work)
        wrapped()
  `),
  "app.py": dedent(`
    from flask import Flask, url_for
    from guards import atomic, audited, job
    app = Flask(__name__)
    def pick(): pass
    def press(): pass
    def prune(): pass
    @app.get("/apples")
    @atomic
    @audited
    def apples(): pick()
    @app.get("/cider")
    @atomic
    def cider():
        press()
        return url_for("apples")
    @app.get("/pears")
    @atomic
    def pears(): pass
    @job
    def winter(): prune()
    @job
    def spring(): pass
    def harvest(): apples()
    def brew(): cider()
    def sow(): spring()
  `),
};

describe("functions that share a decorator", () => {
  const workspace = new Workspace(FILES);
  let engine: Engine;
  before(async () => void (engine = await workspace.open()));
  const reachedFrom = (id: string, among: string[]) => {
    const names = dependentsOf(engine.project, [id]).dependents.map((each) => each.id.split("::")[1]);
    return among.filter((name) => names.includes(name));
  };
  const USERS = ["GET /apples", "GET /cider", "harvest", "brew", "run_atomically"];

  it("do not depend on each other, nor does a page on what runs behind its links", () => {
    assert.deepEqual(reachedFrom("app.py::pick", USERS), ["GET /apples", "harvest"]);
    assert.deepEqual(reachedFrom("app.py::press", USERS), ["GET /cider", "brew"]);
  });

  it("depend on what their own wrappers call", () => {
    assert.deepEqual(reachedFrom("guards.py::audit", USERS), ["GET /apples", "harvest"]);
    assert.deepEqual(reachedFrom("guards.py::atomic.in_transaction", USERS), USERS);
  });

  it("still lead to what runs any of them from the decorator's table", () => {
    assert.deepEqual(reachedFrom("app.py::prune", ["run_jobs", "sow"]), ["run_jobs"]);
  });

  it("stay out of each other's flows", async () => {
    const labelsFrom = async (subject: string) =>
      (await viewOf(engine, { kind: "flow", subject, options: { extent: "whole" } })).nodes.map(({ label }) => label);
    const labels = await labelsFrom("app.py::brew");
    assert.ok(labels.includes("press") && !labels.includes("pick"), String(labels));
    assert.ok((await labelsFrom("guards.py::run_jobs")).includes("prune"));
  });

  it("count no wrapper as a handler's caller", () => {
    const served = lensesFor(engine.project, "app.py").filter(({ routes }) => routes?.onlyCalledSo);
    assert.deepEqual(
      served.map(({ symbol }) => symbol.name),
      ["pears"],
    );
  });
});

describe("a class that a framework runs", () => {
  it("passes impact from a member to what hands the class on, and not to a caller of another member", async () => {
    const engine = await new Workspace({
      "views.py": dedent(`
        from django.views import View
        def store(): pass
        class Ingest(View):
            def post(self, request): store()
            @classmethod
            def is_full(cls): pass
        def warn(): Ingest.is_full()
        def offer(): return Ingest
      `),
    }).open();
    const names = dependentsOf(engine.project, ["views.py::store"]).dependents.map(({ id }) => id.split("::")[1]);
    assert.ok(names.includes("offer") && !names.includes("warn"), String(names));
  });
});

describe("routes whose handlers share a wrapper", () => {
  const route = (code: string) => `import { withUser } from "../../guard";\nimport * as db from "../../db";\n${code}`;
  const workspace = new Workspace({
    "package.json": '{"dependencies": {"next": "15"}}',
    "guard.ts": dedent(`
      function signIn() {}
      function around(handler, check) { return async (request) => (check(), handler(request)); }
      export function withUser(handler) { return around(handler, signIn); }`),
    "db.ts": "export function boats() {}\nexport function docks() {}\nexport function crews() {}",
    "app/boats/route.ts": route("function list() { db.boats(); }\nexport const GET = withUser(list);"),
    "app/docks/route.ts": route("function list() { db.docks(); }\nexport const GET = withUser(list);"),
    "app/crews/route.ts": route("export const GET = withUser(async () => db.crews());"),
    "app/crews/route.test.ts":
      'import { GET } from "./route";\ntest("crews", () => GET());\ndescribe("GET /crews", () => {});',
  });
  let engine: Engine;
  before(async () => void (engine = await workspace.open()));
  const reachedFrom = (id: string) =>
    dependentsOf(engine.project, [id])
      .dependents.map((each) => engine.project.graph.symbol(each.id)!)
      .flatMap(({ kind, isTest, name }) => (kind === "route" || isTest ? name : []))
      .sort();

  it("all depend on what it runs", () => {
    assert.deepEqual(reachedFrom("guard.ts::signIn"), ["GET /boats", "GET /crews", "GET /docks", "crews"]);
  });

  it("do not depend on each other", () => assert.deepEqual(reachedFrom("db.ts::boats"), ["GET /boats"]));

  it("lead to a test that calls the export", () => {
    assert.deepEqual(reachedFrom("db.ts::crews"), ["GET /crews", "crews"]);
  });

  it("stand where the handler is written, and are found before tests of that title", () => {
    const { file, line } = lookUpSymbol(engine.project, "GET /crews");
    assert.deepEqual([file, line], ["app/crews/route.ts", 3]);
  });

  it("stay out of each other's flows", async () => {
    const { nodes } = await viewOf(engine, {
      kind: "flow",
      subject: "app/boats/route.ts::GET /boats",
      options: { extent: "whole" },
    });
    const labels = nodes.map(({ label }) => label);
    assert.deepEqual(
      ["signIn", "boats", "docks"].map((name) => labels.includes(name)),
      [true, true, false],
    );
  });
});

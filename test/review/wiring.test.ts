import assert from "node:assert/strict";
import { reviewChanges } from "../../src/review/review-changes";
import { Committed } from "../changes/support";
import { Workspace } from "../support/workspace";

const FILES = {
  "api.py": `from fastapi import Depends, FastAPI

app = FastAPI()


def current_user():
    return None


def check():
    return True


def store(number):
    check()


@app.post("/orders/{number}/pay", dependencies=[Depends(current_user)])
def pay(number):
    store(number)
    check()


@app.get("/orders/{number}/pay")
def bill(number):
    return number
`,
  "site.py": `from flask import Flask, url_for

app = Flask(__name__)


@app.get("/about")
def about():
    return ""


def menu():
    return url_for("about")
`,
  "client.py": `import requests


def settle(number):
    requests.post(f"http://localhost:8000/orders/{number}/pay")
`,
};

describe("an application's wiring", () => {
  let project: Committed;
  before(async () => (project = await Committed.of(new Workspace(FILES))));
  afterEach(() => project.restore());
  after(() => project.workspace.close());

  async function ask(tool: string, args: object) {
    const envelope = await project.engine.callTool(tool, args);
    assert.ok(envelope.ok, JSON.stringify(envelope));
    return envelope as { data: any; meta: any };
  }
  const outline = ({ id, calls, repeated, more }: any): unknown[] => [
    id.split("::")[1] + (repeated ? " again" : more ? ` +${more}` : ""),
    ...(calls ?? []).map(outline),
  ];
  async function findingsAfter(file: string, from: string, to: string) {
    project.replace(file, from, to);
    await project.engine.refresh();
    const { findings } = await reviewChanges(project.engine.project);
    return findings.map(({ severity, file: path, line, message }) => `${severity} ${path}:${line} ${message}`);
  }

  it("flows from a concrete URL, with the middleware first and the rest in the order of the source", async () => {
    const { data } = await ask("flow", { entry: "post https://shop.example/orders/7/pay?now=1" });
    assert.deepEqual(outline(data), [
      "POST /orders/{number}/pay",
      ["current_user"],
      ["pay", ["store", ["check"]], ["check"]],
    ]);
  });

  it("flows across HTTP, and says what a limit left out", async () => {
    const { data, meta } = await ask("flow", { entry: "settle", depth: 2 });
    assert.deepEqual(outline(data), ["settle", ["POST /orders/{number}/pay", ["current_user"], ["pay +2"]]]);
    assert.equal(meta.truncated, true);
  });

  it("takes a URL with no method for a GET, and names the others", async () => {
    const { meta } = await ask("flow", { entry: "/orders/7/pay" });
    assert.equal(meta.symbol, "api.py::GET /orders/{number}/pay");
    assert.match(meta.warnings.join(), /also served by api\.py::POST/);
  });

  it("leads impact with the routes that it reaches", async () => {
    const titles = ({ data }: any) => data.entry_points.map(({ title }: any) => title);
    assert.deepEqual(titles(await ask("impact_of_symbol", { symbol: "store" })), ["POST /orders/{number}/pay"]);
    project.replace("api.py", "return True", "return False");
    assert.deepEqual(titles(await ask("change_impact", {})), ["POST /orders/{number}/pay"]);
  });

  it("proves that a renamed route is still requested", async () => {
    assert.deepEqual(await findingsAfter("api.py", '/pay", dep', '/settle", dep'), [
      "error client.py:5 `POST http://localhost:8000/orders/{}/pay` is still requested, and no route serves it any more.",
    ]);
  });

  it("proves that a renamed URL name is still used", async () => {
    assert.deepEqual(await findingsAfter("site.py", "def about", "def story"), [
      "error site.py:12 The URL name `about` is still used, and nothing provides it any more.",
    ]);
  });

  it("finds nothing in a renamed handler or parameter", async () => {
    assert.deepEqual(
      await findingsAfter(
        "api.py",
        '{number}/pay", dependencies=[Depends(current_user)])\ndef pay',
        '{n}/pay", dependencies=[Depends(current_user)])\ndef paid',
      ),
      [],
    );
  });

  it("says when a route loses its authentication", async () => {
    assert.deepEqual(await findingsAfter("api.py", ", dependencies=[Depends(current_user)]", ""), [
      "warning api.py:18 `POST /orders/{number}/pay` no longer runs `current_user`, which looks like a check of authentication or access.",
    ]);
  });
});

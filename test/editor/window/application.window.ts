import { TestRepository } from "../../support/git";
import { Workspace } from "../../support/workspace";
import { useWindow } from "../support/editor-window";

const API = `from flask import Flask, render_template, url_for

app = Flask(__name__)


@app.post("/api/orders")
def place():
    return url_for("order", number=1)


@app.get("/api/orders/<int:number>")
def order(number):
    return render_template("order.html")


def forgotten():
    return 1
`;
const FILES = {
  "api.py": API,
  "templates/order.html": "<h1>An order</h1>\n",
  "web/buy.ts": 'export function buy() {\n  return fetch("/api/orders", { method: "POST" });\n}\n',
  "test_api.py": 'from api import app\n\n\ndef test_place():\n    app.test_client().post("/api/orders")\n',
  ".callweave.toml": '[checks.dead_code]\nkeep = ["web/**"]\n',
};

describe("an application in the editor", () => {
  const editor = useWindow({
    workspace() {
      const workspace = new Workspace();
      new TestRepository(workspace.root).commit("Start", FILES);
      return workspace;
    },
  });

  it("has its route over a handler, and its entry points as a tree", async () => {
    await editor.openFile("api.py");
    await editor.expectLens("def place():", "POST /api/orders · 1 client · 1 test");
    await editor.runCommand("Callweave: Focus on Entry Points View");
    const view = editor.view("Entry Points");
    await view.expectText(/Routes2\/api\/orders2POST \/place.*1 test.*GET \/\{number\}order/);
    await editor.screenshot("entry points");
    await view.row("GET /{number}").click();
    await editor.expectCursor("api.py", 11);
  });

  it("goes from a URL, a route's name and a template's name to what they mean", async () => {
    for (const [file, line, column, target, targetLine] of [
      ["web/buy.ts", 2, 20, "api.py", 7],
      ["api.py", 8, 23, "api.py", 11],
      ["api.py", 13, 31, "order.html", 1],
    ] as const) {
      await editor.openFile(file);
      await editor.goToLine(line, column);
      await editor.page.keyboard.press("F12");
      await editor.expectCursor(target, targetLine);
    }
  });

  it("finds a route by a URL in the search box", async () => {
    await editor.runCommand("Callweave: Search Code");
    await editor.pick("GET /api/orders/{number}", "/api/orders/7");
    await editor.expectCursor("api.py", 11);
  });

  it("leads the impact of a change with the routes that it reaches", async () => {
    editor.workspace.write({ "api.py": API.replace("number=1", "number=2") });
    await editor.view("Calls").toggle();
    await editor.view("Impact of My Changes").expectText(/Entry points reached1POST \/api\/orders/);
    await editor.screenshot("entry points reached");
  });
});

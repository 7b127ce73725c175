import assert from "node:assert/strict";
import { TestRepository } from "../../support/git";
import { Workspace } from "../../support/workspace";
import { useWindow } from "../support/editor-window";
import { eventually } from "../support/eventually";

const cell = (type: string, text: string) => ({
  cell_type: type,
  metadata: {},
  source: text.split(/(?<=\n)/),
  ...(type === "code" && { outputs: [], execution_count: null }),
});
const NOTEBOOK = {
  cells: [
    cell("markdown", "# Tides"),
    cell("code", "%matplotlib inline\nfrom sea import rise\n\ndef plot(day):\n    return rise(day)"),
    cell("code", 'label = "first"\nplot(1)'),
  ],
  metadata: { language_info: { name: "python" } },
  nbformat: 4,
  nbformat_minor: 4,
};
const FILES = {
  "web/Berth.vue": `<script setup lang="ts">
import { ref } from "vue";

const isFree = ref(true);

function moor() {
  isFree.value = false;
}
</script>

<template>
  <button :disabled="!isFree" @click="moor">Moor</button>
</template>
`,
  "web/Dock.vue":
    '<script setup>\nimport Berth from "./Berth.vue";\n</script>\n\n<template>\n  <Berth />\n</template>\n',
  "sea.py": `from flask import Flask, render_template

app = Flask(__name__)


class Tide:
    def height(self):
        return 1


def rise(day):
    return day


@app.get("/tide")
def tide():
    return render_template("tide.html", tide=Tide())
`,
  "templates/base.html": "<h1>The sea</h1>\n",
  "templates/tide.html": `{% extends "base.html" %}\n<a href="{{ url_for('tide') }}">{{ tide.height() }}</a>\n`,
  "tides.ipynb": JSON.stringify(NOTEBOOK, undefined, 1),
};

describe("components, templates and notebooks in the editor", () => {
  const editor = useWindow({
    workspace() {
      const workspace = new Workspace();
      new TestRepository(workspace.root).commit("Start", FILES);
      return workspace;
    },
  });

  it("has lenses and a hover in a component", async () => {
    await editor.openFile("web/Berth.vue");
    await editor.expectLens('<script setup lang="ts">', "1 static caller");
    await editor.expectLens("function moor() {", "1 static caller");
    await editor.hover("function moor", "moor", "1 caller");
    await editor.screenshot("component");
  });

  it("goes from a template to its parent, a route and a member", async () => {
    for (const [line, column, target, targetLine] of [
      [1, 15, "base.html", 1],
      [2, 24, "sea.py", 15],
      [2, 43, "sea.py", 7],
    ] as const) {
      await editor.openFile("templates/tide.html");
      await editor.expectLens('{% extends "base.html" %}', "1 static caller");
      await editor.goToLine(line, column);
      await editor.page.keyboard.press("F12");
      await editor.expectCursor(target, targetLine);
    }
  });

  it("goes from a caller to its cell, which has lenses and a hover", async () => {
    await editor.openFile("sea.py");
    await editor.contextMenu("def rise", "rise", "Show Calls in the Side Bar");
    await editor.view("Calls").row("plot").click();
    const lens = editor.page.locator(".notebookOverlay .codelens-decoration");
    await eventually(async () => assert.match(await lens.first().innerText({ timeout: 5000 }), /1\sstatic\scaller/));
    const line = editor.page.locator(".notebookOverlay .view-line", { hasText: "def plot" });
    await line.hover({ position: { x: 50, y: 8 } });
    await editor.page.locator(".monaco-hover:visible", { hasText: "1 callee" }).waitFor();
    await editor.screenshot("notebook");
  });
});

import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { installComponents } from "../../scripts/runner-tools.mjs";
import { detectSuites } from "../../src/runners/suites";
import { INSTALL_TIMEOUT_MS } from "../runtime/support";
import { TestRepository } from "../support/git";
import { ScriptWorkspace } from "./script-projects";

const FILES = {
  ".gitignore": "node_modules\n",
  "package.json": '{"type": "module", "scripts": {"test": "vitest"}}',
  "vitest.config.js": `import vue from "@vitejs/plugin-vue";
import { svelte } from "@sveltejs/vite-plugin-svelte";
export default { plugins: [vue(), svelte()], resolve: { conditions: ["browser"] }, test: { environment: "happy-dom" } };`,
  "sea.ts": "export function knots(speed: number) {\n  return `${speed} kn`;\n}\n",
  "Berth.vue": `<template><button @click="moor">Berth {{ knots(1) }}</button></template>
<script setup lang="ts">
import { knots } from "./sea";
function moor() {
  return "moored";
}
</script>
<style scoped>button { color: red }</style>`,
  "Still.vue": "<template><p>Still</p></template>",
  "Flag.svelte": `<script>
  import { knots } from "./sea";
</script>
<p>Flag {knots(2)}</p>`,
  "dock.test.ts": `import { it } from "vitest";
import { createApp } from "vue";
import { flushSync, mount } from "svelte";
import Berth from "./Berth.vue";
import Still from "./Still.vue";
import Flag from "./Flag.svelte";
const place = () => document.createElement("div");
it("shows", () => { createApp(Berth).mount(place()); });
it("moors", () => { createApp(Berth).mount(place()).$el.click(); });
it("is still", () => { createApp(Still).mount(place()); });
it("flies", () => { mount(Flag, { target: place() }); flushSync(); });`,
};

describe("components under vitest", function () {
  this.timeout(INSTALL_TIMEOUT_MS);

  it("are traced, and an edit selects the tests that ran its part", async () => {
    const workspace = new ScriptWorkspace();
    workspace.usesOwnNode = true;
    new TestRepository(workspace.root).commit("Start", FILES);
    symlinkSync(installComponents(), workspace.path("node_modules"), "junction");
    workspace.engine = await workspace.open();
    workspace.suite = detectSuites(workspace.engine.project)[0]!;
    try {
      assert.equal((await workspace.trace()).tests, 4);
      assert.deepEqual(workspace.callers("sea.ts::knots"), ["Berth x2", "Flag"]);
      for (const [file, from, to, expected] of [
        ["Berth.vue", "moored", "tied", ["moors"]],
        ["Berth.vue", "Berth {{", "Place {{", ["moors", "shows"]],
        ["Berth.vue", "red }", "blue }", ["flies", "is still", "moors", "shows"]],
        ["Still.vue", "<p>Still", "<p>Calm", ["is still"]],
        ["Flag.svelte", "<p>Flag", "<p>Pennant", ["flies"]],
      ] as const) {
        await workspace.edit(file, from, to);
        const { data } = await workspace.tool("change_impact");
        assert.deepEqual(
          data.tests.map(({ id }: { id: string }) => id.split("::")[1]),
          expected,
          to,
        );
        await workspace.edit(file, to, from);
      }
    } finally {
      await workspace.close();
    }
  });
});

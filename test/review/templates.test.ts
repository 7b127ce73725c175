import assert from "node:assert/strict";
import type { Engine } from "../../src/engine/engine-api";
import { answer } from "../search/support";
import { TestRepository } from "../support/git";
import { Workspace } from "../support/workspace";

const FILES = {
  "grove/__init__.py": "",
  "grove/models.py":
    "from django.db import models\nclass Tree(models.Model):\n    def label(self):\n        return 1\n",
  "grove/views.py": `from django.shortcuts import render
from django.urls import path
from grove.models import Tree
def show(request):
    return render(request, "grove/show.html", {"tree": Tree()})
def log_in(request):
    return render(request, "registration/login.html")
urlpatterns = [path("show", show), path("in", log_in)]`,
  "grove/templatetags/leaf.py":
    "from django import template\nregister = template.Library()\n@register.filter\ndef shout(text):\n    return text\n",
  "grove/templates/grove/show.html": '{% load leaf %}\n{% include "grove/row.html" %}',
  "grove/templates/grove/row.html": "<p>\n{{ tree.label|shout }}",
  "grove/templates/grove/old.html": '{% include "grove/older.html" %}',
  "grove/templates/grove/older.html": "<p>Nobody comes here",
  "grove/templates/registration/login.html": "<form>",
  "tests/test_show.py": 'import django\ndef test_show(client):\n    client.get("/show")\n',
  "tests/test_other.py": "def test_other():\n    pass\n",
  "site/nuxt.config.ts": "export default {};",
  "site/composables/tide.ts": "export function useTide() {\n  return 1;\n}\n",
  "site/components/Flag.vue": "<template><i>A flag</i></template>",
  "site/components/Hull.vue":
    '<script setup lang="ts">\ndefineProps<{ draught: number }>();\n</script>\n<template>{{ draught }}</template>',
  "site/pages/hull.vue": '<template><Hull :draught="2" /></template>',
  "app/Boat.php": "<?php namespace App;\nclass Boat {\n  function label() { return 1; }\n}",
  "app/Dock.php":
    "<?php namespace App;\nuse Illuminate\\View\\View;\nfunction show(Boat $boat) { return view('boat', compact('boat')); }",
  "resources/views/boat.blade.php": "{{ $boat->label() }}",
  "site/pages/index.vue": "<script setup>\nuseTide();\n</script>\n<template>\n<Flag />\n</template>",
};

describe("changes to what templates and markup use", () => {
  const workspace = new Workspace();
  const repository = new TestRepository(workspace.root);
  let engine: Engine;
  before(async () => {
    repository.commit("Start", FILES);
    engine = await workspace.open();
  });
  afterEach(() => {
    repository.git("checkout", "--quiet", ".");
    repository.git("clean", "-fdq");
  });
  after(() => workspace.close());

  const edit = (file: string, from: string, to: string) =>
    workspace.write({ [file]: workspace.read(file).replace(from, to) });
  const ask = async (tool: string, args = {}) => {
    await engine.refresh();
    return (await answer(engine, tool, args)).data;
  };
  const breaks = async () =>
    (await ask("review_changes"))
      .filter(({ kind }: any) => kind === "removed_symbol" || kind === "possible_break")
      .map(({ severity, file, line, message }: any) => `${severity} ${file.split("/").at(-1)}:${line} ${message}`);

  it("proves a moved template", async () => {
    workspace.rename("grove/templates/grove/row.html", "grove/templates/rows/row.html");
    assert.deepEqual(await breaks(), [
      "error show.html:2 The template `grove/row.html` is still used, and nothing provides it any more.",
    ]);
  });

  it("finds nothing where the name moved too", async () => {
    workspace.rename("grove/templates/grove/row.html", "grove/templates/rows/row.html");
    edit("grove/templates/grove/show.html", "grove/row", "rows/row");
    assert.deepEqual(await breaks(), []);
  });

  it("does not prove the loss of a template that a library may have", async () => {
    workspace.remove("grove/templates/registration/login.html");
    assert.match((await breaks()).join(), /^warning views.py:7 .* Not proven: a library may have/);
  });

  it("proves a removed filter and a renamed method", async () => {
    edit("grove/templatetags/leaf.py", "shout", "yell");
    edit("grove/models.py", "label", "caption");
    assert.deepEqual(await breaks(), [
      "error row.html:2 The filter `shout` is still used, and nothing provides it any more.",
      "error row.html:2 `Tree.label` was renamed to `caption`, but is still used here.",
    ]);
  });

  it("does not prove the loss of a method that the view now sets", async () => {
    edit("grove/models.py", "label", "caption");
    edit(
      "grove/views.py",
      '    return render(request, "grove',
      '    Tree.objects.annotate(label=1)\n    return render(request, "grove',
    );
    assert.match((await breaks()).join(), /^warning row.html:2 .* Not proven: grove\/views.py:5 gives it/);
  });

  it("proves the loss of what Nuxt imports unasked", async () => {
    edit("site/composables/tide.ts", "useTide", "useWater");
    workspace.remove("site/components/Flag.vue");
    assert.deepEqual(await breaks(), [
      "error index.vue:2 `useTide` was renamed to `useWater`, but is still used here.",
      "error index.vue:5 `Flag` was removed, but is still used here.",
    ]);
  });

  it("proves a prop that its own markup still reads, and warns where it is still passed", async () => {
    edit("site/components/Hull.vue", "draught", "depth");
    const [read, passed, ...others] = await breaks();
    assert.equal(read, "error Hull.vue:4 The prop `draught` is no longer declared, but is still used here.");
    assert.match(passed, /^warning hull.vue:1 .*draught` was renamed to `depth`, but is still passed/);
    assert.deepEqual(others, []);
  });

  it("proves a method that a Blade view still calls", async () => {
    edit("app/Boat.php", "label", "caption");
    assert.deepEqual(await breaks(), [
      "error boat.blade.php:1 `Boat.label` was renamed to `caption`, but is still used here.",
    ]);
  });

  it("selects the tests of the view for an edit to an included template, or to what only that uses", async () => {
    for (const [file, from] of [
      ["grove/templates/grove/row.html", "<p>"],
      ["grove/templatetags/leaf.py", "return text"],
    ]) {
      edit(file, from, `${from} + 1`);
      const { tests } = await ask("change_impact");
      assert.ok(
        tests.some(({ file: test }: any) => test === "tests/test_show.py"),
        file,
      );
      repository.git("checkout", "--quiet", ".");
    }
  });

  it("names the unused templates, and those that only they name", async () => {
    const items = await ask("dead_code", { kind: "template" });
    assert.deepEqual(
      items.map(({ id, why }: any) => `${id}: ${why}`),
      [
        "grove/templates/grove/old.html: nothing spells its name",
        "grove/templates/grove/older.html: only unused templates name it, such as grove/templates/grove/old.html",
      ],
    );
  });
});

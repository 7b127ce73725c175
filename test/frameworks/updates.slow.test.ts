import assert from "node:assert/strict";
import { assertEqualsFreshIndex, callersOf } from "../engine/fresh-index";
import { Workspace } from "../support/workspace";

const helper = "def add(target, path, view):\n    target.add_url_rule(path, view_func=view)\n";
const views = (blank: string, name: string) =>
  `${blank}from flask import Blueprint\nfrom helper import add\nbp = Blueprint("b", "b")\ndef ${name}(): pass\n` +
  `add(bp, "/one", ${name})\nbp.add_url_rule("/two", "two", lambda: ${name}())\n`;
const app = (extra: string) =>
  `from flask import Flask\nfrom views import bp\nfrom conf import PREFIX\napp = Flask("a")\n${extra}\n`;
const test = (url: string) => `from app import app\ndef test_it():\n    app.test_client().get("${url}")\n`;

const VERSIONS: Record<string, (string | undefined)[]> = {
  "conf.py": ['PREFIX = "/a"\n', 'PREFIX = "/b"\n', "\n", undefined],
  "helper.py": [helper, `\n${helper}`, undefined],
  "views.py": [views("", "show"), views("\n\n", "show"), views("", "shown"), undefined],
  "app.py": [app("app.register_blueprint(bp, url_prefix=PREFIX)"), app(""), undefined],
  "tests/test_it.py": [test("/a/one"), test("/b/two"), undefined],
};

const settings = (prefix: string, gate: string) =>
  `ROOT_URLCONF = "urls"\nAPI = "${prefix}"\nMIDDLEWARE = ["port.views.${gate}"]\n`;
const harbour = (base: string) => `from django.db import models\nclass Harbour(${base}):\n    def name(self): pass\n`;
const boat = (options: string) =>
  `from django.db import models\nclass Boat(models.Model):\n    harbour = models.ForeignKey(${options})\n    def name(self): pass\n`;
const viewSet = (detail: string, ending: string) => `from rest_framework import decorators, viewsets
from port.harbours import Harbour
def gate(next): return next
class Boats(viewsets.ViewSet):
    @decorators.action(detail=${detail})
    def moor(self, request):
        Harbour.objects.get().boats.first().harbour.name()
        Harbour.objects.get().boat_set.first().name()
${ending}`;
const urls = `from django.conf import settings
from django.urls import include, path
from rest_framework.routers import SimpleRouter
from port.views import Boats
router = SimpleRouter()
router.register("boats", Boats, "boat")
urlpatterns = [path(settings.API, include(router.urls))]
`;
const fixture = (isAutomatic: string) => `import pytest\n@pytest.fixture(autouse=${isAutomatic})\ndef tide(): pass\n`;

const DJANGO_VERSIONS: typeof VERSIONS = {
  "settings.py": [settings("api/", "gate"), settings("v2/", "gone"), undefined],
  "urls.py": [urls, `\n${urls}`, undefined],
  "port/views.py": [viewSet("True", ""), viewSet("False", "    def list(self, request): pass\n"), undefined],
  "port/harbours.py": [harbour("models.Model"), harbour(""), undefined],
  "port/boats.py": [boat('"port.Harbour", related_name="boats"'), boat('"Harbour"'), boat('"self"'), undefined],
  "conftest.py": [fixture("True"), fixture("False"), undefined],
  "pyproject.toml": ['[project.scripts]\ngate = "port.views:gate"\n', "[project", undefined],
  "test_it.py": ['def test_it(client):\n    client.get("/api/boats/1/moor/")\n', undefined],
};

const controller = (path: string) =>
  `import { Controller, Get } from "@nestjs/common";\n@Controller("${path}")\nexport class Boats {\n  @Get() list() {}\n}\n`;
const builder =
  'export class Ask {\n  url;\n  constructor(path) { this.url = "/api/" + path; }\n  send() { fetch(this.url); }\n}\n';
const asker = (path: string) => `import { Ask } from "./ask";\nexport const load = () => new Ask("${path}").send();\n`;
const provider = (value: string) =>
  `import { Auth } from "./auth";\nfunction a() {}\nfunction b() {}\nexport const P = () => <Auth.Provider value={{ leave: ${value} }} />;\n`;
const base = (line: string) => `class Base < ActionController::Base\n  ${line}\n  def check; end\nend\n`;

const MIXED_VERSIONS: typeof VERSIONS = {
  "src/boats.ts": [controller("boats"), controller("docks"), undefined],
  "src/main.ts": ['app.setGlobalPrefix("api");\n', 'app.setGlobalPrefix("api", { exclude: ["boats"] });\n', undefined],
  "ask.ts": [builder, `\n${builder}`, undefined],
  "load.ts": [asker("boats"), `\n${asker("docks")}`, undefined],
  "auth.ts": [
    'import { createContext, useContext } from "react";\nexport const Auth = createContext();\nuseContext(Auth).leave();\n',
  ],
  "provider.tsx": [provider("a"), provider("b"), undefined],
  "config/routes.rb": ["resources :loans\n", "scope :api do\n  resources :loans\nend\n"],
  "app/controllers/base.rb": [base("before_action :check"), base("before_action :check, only: :show"), undefined],
  "app/controllers/loans_controller.rb": ["class LoansController < Base\n  def index; end\nend\n", undefined],
};

const first = (versions = VERSIONS) =>
  Object.fromEntries(Object.entries(versions).map(([path, [text]]) => [path, text!]));

const renderer = (name: string, value: string) =>
  `from django.shortcuts import render\nfrom kinds import Boat, Raft\ndef show(request):\n    return render(request, "${name}", {"it": ${value}})\n`;
const classView = (name: string) =>
  `from django.views.generic import DetailView\nfrom kinds import Raft\nclass One(DetailView):\n    model = Raft\n    template_name = "${name}"\n`;
const kinds = (method: string) => `class Boat:\n    def ${method}(self): pass\nclass Raft:\n    def name(self): pass\n`;

const TEMPLATED_VERSIONS: typeof VERSIONS = {
  "kinds.py": [kinds("name"), kinds("label"), undefined],
  "views.py": [renderer("a.html", "Boat()"), renderer("a.html", "Raft()"), renderer("b.html", "Boat()"), undefined],
  "generic.py": [classView("b.html"), classView("a.html"), undefined],
  "templates/a.html": ['{% include "b.html" %}', '{% include "b.html" with it=object %}', "{{ it.name }}", undefined],
  "templates/b.html": ["{{ it.name }} {{ object.name }}", '\n{% extends "a.html" %}{{ it.name }}', undefined],
  "nuxt.config.ts": ["", undefined],
  "composables/tide.ts": ["export function useTide() {}", "function useTide() {}", undefined],
  "components/Flag.vue": ["<template><i /></template>", undefined],
  "pages/index.vue": ["<script setup>useTide()</script><template><Flag /></template>", undefined],
};

describe("routes through updates", () => {
  it("renames a route when its prefix changes in another file", async () => {
    const workspace = new Workspace(first());
    const engine = await workspace.open();
    assert.deepEqual(callersOf(engine, "views.py::GET /a/one"), ["tests/test_it.py::test_it"]);
    assert.ok(callersOf(engine, "views.py::show").includes("views.py::GET /a/two"));
    workspace.write({ "conf.py": 'PREFIX = "/b"\n' });
    await engine.refresh();
    assert.equal(engine.project.graph.symbol("views.py::GET /a/one"), undefined);
    assert.deepEqual(callersOf(engine, "views.py::GET /b/one"), []);
    const { stdout } = await workspace.cli(["routes", "one", "--json"]);
    assert.deepEqual(JSON.parse(stdout).data, [
      {
        id: "views.py::GET /b/one",
        kind: "route",
        handler: "views.py::show",
        framework: "flask",
        file: "views.py",
        line: 5,
        method: "GET",
        path: "/b/one",
        name: "b.show",
        through: [],
      },
    ]);
    assert.match((await workspace.cli(["callees", "GET /b/one"])).stdout, /views\.py::show/);
    await workspace.close();
  });

  for (const [name, versions] of Object.entries({
    Flask: VERSIONS,
    Django: DJANGO_VERSIONS,
    mixed: MIXED_VERSIONS,
    templated: TEMPLATED_VERSIONS,
  })) {
    it(`equals a rebuild after any edits to a ${name} project, across restarts too`, async () => {
      const workspace = new Workspace(first(versions));
      let engine = await workspace.open();
      let seed = 7;
      const pick = <T>(items: T[]) => items[(seed = (seed * 48271) % 2147483647) % items.length]!;
      for (let step = 1; step <= 60; step++) {
        const [path, texts] = pick(Object.entries(versions));
        const text = pick([texts[0], ...texts]);
        if (text === undefined) workspace.remove(path);
        else workspace.write({ [path]: text });
        if (step % 5 === 0) {
          await workspace.close();
          engine = await workspace.open();
        } else await engine.refresh();
        await assertEqualsFreshIndex(engine);
      }
      await workspace.close();
    }).timeout(180_000);
  }
});

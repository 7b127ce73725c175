import assert from "node:assert/strict";
import { hierarchyOf } from "../../src/graph/hierarchy";
import { impactOf } from "../../src/graph/impact";
import { lookUpSymbol } from "../../src/graph/lookup";
import { unsureAbout } from "../../src/graph/unsure/unsure";
import { expectUsages } from "../support/expect-usages";
import { Workspace } from "../support/workspace";

describe("The usages of", () => {
  it("a template that a helper renders are unsure, and those that the framework renders are not", async () => {
    const workspace = new Workspace({
      "shop/templates/shop/cart.html": "{{ total }}",
      "shop/views.py":
        'import flask, themes\ndef plain():\n    return flask.render_template("shop/cart.html")\n\n\n' +
        'def themed():\n    return themes.render("shop/cart.html")\n',
    });
    const { data, meta } = await (
      await workspace.open()
    ).callTool("find_callers", { symbol: "shop/templates/shop/cart.html" });
    await workspace.close();
    assert.deepEqual(
      data.map(({ from }) => from.id),
      ["shop/views.py::plain"],
    );
    assert.deepEqual(meta.unsure, [{ file: "shop/views.py", line: 7, why: "has the string shop/cart.html" }]);
  });

  it("a field that many places may mean can all be listed, within a scope", async () => {
    const read = (index: number) => `def read${index}():\n    return lib.load().weight\n`;
    const readers = `import lib\n${Array.from({ length: 12 }, (_, index) => read(index)).join("")}`;
    const workspace = new Workspace({
      "crate.py": "class Crate:\n    weight = 1\n",
      "use.py": readers,
      "test_use.py": readers,
    });
    const engine = await workspace.open();
    const { meta } = await engine.callTool("usages", { symbol: "Crate.weight", tests: "only" });
    const { data } = await engine.callTool("usages", { symbol: "Crate.weight", tests: "exclude", unsure: true });
    await workspace.close();
    assert.deepEqual([meta.unsure_total, meta.unsure.length, meta.unsure[0].file], [12, 10, "test_use.py"]);
    assert.deepEqual(
      data.map(({ file, text }) => `${file} ${text}`),
      Array(12).fill("use.py return lib.load().weight"),
    );
  });

  it("a property are its reads, writes, keys and strings, and not its namesake's", () =>
    expectUsages("Crate.weight", {
      "model.ts": `
export interface Crate { weight: number }
export interface Person { weight: number }
export class Box implements Crate { weight = 1 } // uses: definition
export function load(crates: Crate[]) {}`,
      "use.ts": `
import { type Crate, type Person, load } from "./model";
export function all(crates: Crate[], person: Person, one: Crate) {
  crates.map((crate) => crate.weight); // uses: read
  crates.filter(({ weight }) => weight > person.weight); // uses: read
  one.weight = 2; // uses: write
  load([{ weight: 3 }]); // uses: write
  crates.push({ weight: 4 }); // uses: write
  const other: Person = { weight: 5 };
}
type Light = Pick<Crate, "weight"> | Crate["weight"]; // uses: string string`,
    }));

  it("a prop are the attributes and what the component takes", () =>
    expectUsages("Props.label", {
      "tag.tsx": `
import { type FC, forwardRef } from "react";
type Props = { label: string };
export const Tag: FC<Props> = ({ label }) => <b>{label}</b>; // uses: read
export const Pin = forwardRef<HTMLElement, Props>((props, ref) => props.label); // uses: read
export const Page = () => <div label="no"><Tag label="a" /><Pin label="b" /></div>; // uses: keyword keyword`,
    }));

  it("a key follow its path", () =>
    expectUsages("links.yard.path", {
      "a.ts": `
const links = { depot: { path: "/d" }, yard: { path: "/y" } } as const;
const { yard } = links;
console.log(links.depot.path, links.yard.path, yard.path); // uses: read read`,
    }));

  it("an enum's member are values and types", () =>
    expectUsages("Grade.Fine", {
      "a.ts": `
enum Grade { Fine, Rough }
type Best = { grade: Grade.Fine }; // uses: read
const labels = { [Grade.Fine]: "f", [Grade.Rough]: "r" }; // uses: read`,
    }));

  it("a store's action are its selectors and its creator", () =>
    expectUsages("State.count", {
      "a.ts": `
import { create } from "zustand";
import { persist } from "zustand/middleware";
interface State { count: number; add(): void }
const useStore = create<State>()(persist((set, get) => ({
  count: 0, // uses: write
  add: () => set({ count: get().count + 1 }), // uses: write read
}), { name: "s" }));
useStore((state) => state.count); // uses: read
useStore.getState().count; // uses: read`,
    }));

  it("what a query fetches are read from its result", () =>
    expectUsages("Page.total", {
      "a.ts": `
import { useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
interface Page { total: number }
declare function load(page?: Page): Promise<Page>;
useQuery({ queryFn: () => load() }).data?.total; // uses: read
useInfiniteQuery({ queryFn: load }).data?.pages.map((page) => page.total); // uses: read
useMutation({ mutationFn: load }).mutate({ total: 1 }); // uses: write`,
    }));

  it("a context's member are its providers and its consumers", () =>
    expectUsages("Theme.tone", {
      "a.tsx": `
import { createContext, useContext } from "react";
type Theme = { tone: string; set(): void };
const Context = createContext<Theme | null>(null);
const Root = () => <Context.Provider value={{ tone: "a", set() {} }} />; // uses: write
const Leaf = () => useContext(Context)!.tone; // uses: read`,
    }));

  it("an attribute that methods assign are found from outside", () =>
    expectUsages("Lamp.lit", {
      "a.py": `
class Lamp:
    def __init__(self):
        self.lit = False
    def switch(self):
        self.lit = not self.lit  # uses: write read
def show(lamp):
    return lamp.lit  # uses: read
show(Lamp())`,
    }));

  it("a model's field are Django's keywords and strings too", () =>
    expectUsages("Tree.height", {
      "grove/models.py": `
from django.db import models
class Tree(models.Model):
    height = models.IntegerField()
    class Meta:
        ordering = ["-height"]  # uses: string
class Nest(models.Model):
    tree = models.ForeignKey(Tree, on_delete=models.CASCADE)
    height = models.IntegerField()`,
      "grove/work.py": `
from django import forms
from django.db.models import F, Max, Q
from grove.models import Nest, Tree
class TreeForm(forms.ModelForm):
    class Meta:
        model = Tree
        fields = ["height"]  # uses: string
def work(tree: Tree):
    Tree.objects.filter(Q(height__gt=3) | Q(nest__height=1)).order_by(  # uses: keyword
        "-height",  # uses: string
    )
    Nest.objects.filter(height=1, tree__height__lt=2)  # uses: keyword
    Tree.objects.update(height=F("height") + 1)  # uses: keyword string
    tree.nest_set.aggregate(Max("height"))
    tree.save(update_fields=["height"])  # uses: string
    return Tree(height=1)  # uses: keyword`,
    }));

  it("a function are its imports, its calls and each other mention", () =>
    expectUsages("slug", {
      "slug.test.ts": `
import { slug } from "./slug"; // uses: import
describe("slug", () => {
  it("lowers", () => {
    slug("A"); // uses: call
    ["a"].map(slug); // uses: read
    expect({ slug: 1 }).not.toBe(slug); // uses: read
  });
});`,
      "slug.ts": "export function slug(text: string) { return text; }",
    }));
});

describe("Fields", () => {
  const open = async (files: Record<string, string>) => (await new Workspace(files).open()).project;

  it("lose a name and a line to other symbols, whose ids stay as they were", async () => {
    const project = await open({
      "a.ts":
        "const links = { depot: { href() {} }, yard: { href() {} } };\ninterface A { size: 1 }\nfunction size() {}\n",
    });
    const idOf = (query: string): string => lookUpSymbol(project, query).id;
    assert.deepEqual(["links.yard.href", "size", "a.ts:2", "A.size", "links.yard"].map(idOf), [
      "a.ts::links.href#2",
      "a.ts::size",
      "a.ts::A",
      "a.ts::A.size",
      "a.ts::links.yard",
    ]);
    assert.ok(project.graph.allSymbols().every(({ kind }) => kind !== "field"));
  });

  it("have an impact, and say which uses could not be judged", async () => {
    const project = await open({
      "a.ts": `export interface Crate { weight: number }
export function weigh(crate: Crate) { return crate.weight; }
export function total(crate: Crate) { return weigh(crate); }
export function guess(anything: any) { return anything.weight; }`,
    });
    const field = lookUpSymbol(project, "weight");
    assert.deepEqual(
      impactOf(project, field).dependents.map(({ id }) => id),
      ["a.ts::weigh", "a.ts::total"],
    );
    assert.deepEqual(
      unsureAbout(project, field).places.map(({ line }) => line),
      [4],
    );
  });

  it("are followed by an update", async () => {
    const workspace = new Workspace({
      "a.ts":
        "export interface A { size: 1 }\nexport interface B { size: 1 }\nexport function each(f: (a: A) => void) {}",
      "b.ts": 'import { each } from "./a";\neach((one) => one.size);',
    });
    const engine = await workspace.open();
    const counts = (): number[] => ["A", "B"].map((type) => engine.project.graph.usagesOf(`a.ts::${type}.size`).length);
    assert.deepEqual(counts(), [1, 0]);
    workspace.write({ "a.ts": `\n${workspace.read("a.ts").replace("a: A", "a: B")}` });
    await engine.refresh();
    assert.deepEqual(counts(), [0, 1]);
  });
});

describe("A type that has the methods of a Go interface", () => {
  it("implements it", async () => {
    const { project } = await new Workspace({
      "go.mod": "module demo\n",
      "store.go": "package demo\ntype Saver interface{ Save(n int) error }\ntype Disk struct{}\ntype Tape struct{}\n",
      "disk.go": "package demo\nfunc (d *Disk) Save(n int) error { return nil }\nfunc (t Tape) Save() {}\n",
    }).open();
    const of = (name: string) => hierarchyOf(project.graph, lookUpSymbol(project, name));
    assert.deepEqual(
      of("Saver").children.map(({ symbol }) => symbol.name),
      ["Disk"],
    );
    assert.deepEqual(
      of("Disk").parents.map(({ symbol }) => symbol.name),
      ["Saver"],
    );
    assert.deepEqual(
      of("Disk").overrides.map(({ from, to }) => [from, to]),
      [["disk.go::Disk.Save", "store.go::Saver.Save"]],
    );
  });
});

describe("the usages of a variable that a module lists in its exports", () => {
  it("include those through require", () =>
    expectUsages("limits.js::MOST", {
      "limits.js": "const MOST = 3;\nmodule.exports = { MOST }; // uses: read",
      "index.js": 'const limits = require("./limits");\nmodule.exports = { limits };',
      "whole.js": 'const limits = require("./limits");\nfunction f() { return limits.MOST; } // uses: read',
      "part.js": 'const { MOST } = require("./limits"); // uses: import\nfunction f() { return MOST; } // uses: read',
      "far.js": 'const { limits } = require("./index");\nfunction f() { return limits.MOST; } // uses: read',
    }));
});

describe("the usages of a type", () => {
  const eachOnALine = (lines: string[], mark: string) => lines.map((line) => `${line} ${mark} uses: read`).join("\n");

  it("include the parts of TypeScript's types that decide no value", () =>
    expectUsages("Kind", {
      "kind.ts": `export type Kind = string;\n${eachOnALine(
        [
          "type A = keyof Kind;",
          "type B = { [key in Kind]: number };",
          "type C<T> = { [key in keyof T]: Kind };",
          "type D<T> = T extends Kind ? 1 : 2;",
          "type E = `on${Kind}`;",
          "function f(x: unknown): x is Kind { return true; }",
          "type G = Table[Kind];",
          "function h<T = Kind>() {}",
          "type I = new (kind: Kind) => object;",
          "type J = (this: Kind) => void;",
          "const k = make<Kind>;",
        ],
        "//",
      )}\ntype Hidden<T> = T extends [infer Kind] ? 1 : 2;`,
    }));

  it("include those of one that a declaration file makes global", () =>
    expectUsages("env.d.ts::Row", {
      "env.d.ts": "interface Row { id: string }",
      "list.ts": "export function first(rows: Row[]) {} // uses: read",
      "own.ts": "interface Row {}\nexport function last(rows: Row[]) {}",
    }));

  it("include those of one in `declare global`, and no namesake that a declaration file exports", () =>
    expectUsages("env.ts::Row", {
      "env.ts": "declare global {\n  interface Row { id: string }\n}\nexport let first: Row; // uses: read",
      "lib/rows.d.ts": "export interface Row {}",
      "lib/list.ts": "export function first(rows: Row[]) {} // uses: read",
    }));

  it("include Python's patterns, guards and annotations' notes, and no literal string", () =>
    expectUsages("Kind", {
      "kind.py": [
        "from typing import Annotated, Literal, TypeGuard",
        "class Kind:\n    OAK = 1",
        eachOnALine(["def a(x: Annotated[int, Kind]): pass", "def b(x) -> TypeGuard[Kind]: pass"], "#"),
        'def c(x: Literal["Kind"]):\n  match x:',
        eachOnALine(["    case Kind.OAK: pass", "    case {Kind.OAK: 1}: pass"], "#"),
      ].join("\n"),
    }));
});

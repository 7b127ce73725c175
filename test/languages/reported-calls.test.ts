import assert from "node:assert/strict";
import { extractFacts } from "../../src/languages/extract-facts";
import { expectCalls } from "../support/expect-calls";

describe("Calls that are easily missed", () => {
  it("reach a Go package that is named unlike its folder", () =>
    expectCalls({
      "go.mod": "module example.com/go-tides/v2\n",
      "tides.go": "package tides\nfunc High() {}",
      "api/gauge/v1/gauge.go": "package gaugev1\ntype Gauge struct{}\nfunc (g Gauge) Read() {}\nfunc Level() {}",
      "api/gauge/v1/more.go": "package gaugev1",
      "cmd/main.go": `
        package main
        import ("example.com/go-tides/v2"; "example.com/go-tides/v2/api/gauge/v1")
        func show(g gaugev1.Gauge) {
          tides.High() // -> tides.go::High
          gaugev1.Level() // -> api/gauge/v1/gauge.go::Level
          g.Read() // -> api/gauge/v1/gauge.go::Gauge.Read
          Level() // -> nothing
        }`,
    }));

  it("run Kotlin's invoke", () =>
    expectCalls({
      "Loom.kt": `
        class Weave {
            operator fun invoke(rows: Int) {}
        }
        class Loom(private val weave: Weave) {
            fun go(other: Weave) {
                weave(3) // -> Weave.invoke
                other(3) // -> Weave.invoke
            }
        }`,
    }));

  for (const [where, workspace, own] of [
    [
      "in the workspace",
      '[workspace.dependencies]\nengine = { package = "dock-core", path = "core" }',
      "[dependencies]\nengine.workspace = true",
    ],
    ["in a table of its own", "[workspace]", '[dependencies.engine]\npackage = "dock-core"'],
  ] as const) {
    it(`reach a crate that is renamed ${where}`, () =>
      expectCalls({
        "Cargo.toml": workspace,
        "core/Cargo.toml": '[package]\nname = "dock-core"',
        "core/src/lib.rs": "pub fn build() {}",
        "cli/Cargo.toml": `[package]\nname = "cli"\n${own}`,
        "cli/src/main.rs": "fn main() { engine::build(); } // -> core/src/lib.rs::build",
      }));
  }

  it("mean the C macro that the file includes, and not another file's function", () =>
    expectCalls({
      "quiet.h": "#define note(x) ((void)(x))",
      "all.h": '#include "quiet.h"',
      "nest.c": '#include "all.h"\nvoid nest(void) { note(1); } // -> quiet.h::note',
      "loud.c": "void note(int x) {}",
      "other.c": "void note(int x);\nvoid other(void) { note(1); } // -> loud.c::note",
    }));

  it("reach a C function whose head a macro writes", () =>
    expectCalls({
      "verbs.h": "#define SHARED(name) int name(void)\n#define PREFIXED(name) int zif_##name(void)",
      "verbs.c": `
        #include "verbs.h"
        #define VERB(name) int name(void)
        #define COMMAND(group, name) static int group##_##name(void)
        static int fuel(void) { return 1; }
        VERB(launch) { return fuel(); } // -> fuel
        COMMAND(ship, land) { return 1; }
        SHARED(dock) { return 1; }
        PREFIXED(strlen) { return 1; }
        void countdown(void) {
          launch(); // -> launch
          ship_land(); // -> ship_land
          dock(); // -> SHARED(dock)
          strlen("a"); // -> external
        }`,
      "more.cpp": "#define ACT(name) void name()\nACT(wave) {}\nvoid greet() { wave(); } // -> ACT#(wave)",
    }));

  it("keep the hash of a C file in which such a function became a symbol", async () => {
    const hashOf = async (result: number) =>
      (await extractFacts("a.c", `VERB(launch) { return ${result}; }`)).declarations[0]!.symbol!.hash;
    assert.notEqual(await hashOf(1), await hashOf(2));
  });

  it("see a call with type arguments after an operator", () =>
    expectCalls({
      "main.ts": `
        class Boat { moor() {} }
        class Raft { moor() {} }
        async function load<T>(key: string): Promise<T> { return cache[key]; }
        function count<T>() { return 1; }
        const boat = await load<Boat>("a"); // -> load
        boat.moor(); // -> Boat.moor
        if (!count<Boat>()) {} // -> count
        load("b").length + count<Boat>(); // -> load, count`,
    }));

  it("follow each result of Promise.all", () =>
    expectCalls({
      "a.ts": "export function run() {}",
      "b.ts": "export function run() {}",
      "main.ts": `
        const [a, { run }] = await Promise.all([import("./a"), import("./b")]);
        a.run(); // -> a.ts::run
        run(); // -> b.ts::run
        for (const each of await Promise.all([1].map(() => import("./a")))) each.run(); // -> a.ts::run`,
    }));

  for (const [config, text] of Object.entries({
    "vite.config.ts": 'export default defineConfig({ resolve: { alias: { "@": path.resolve(__dirname, "./src") } } });',
    "vite.config.js":
      'export default { resolve: { alias: { "@": fileURLToPath(new URL("./src", import.meta.url)) } } };',
    "vite.config.mts": "export default { resolve: { alias: [{ find: /^@\\//, replacement: `${__dirname}/src/` }] } };",
    "vitest.config.ts": 'const alias = { "@/": "/src/" };\nexport default { test: { alias } };',
    "webpack.config.js":
      'function at(dir) { return path.join(__dirname, dir); }\nmodule.exports = { resolve: { alias: { "@": at("src"), loop } } };\nconst loop = loop + "";',
  })) {
    it(`follow an alias that only ${config} sets`, () =>
      expectCalls({
        [`web/${config}`]: text,
        "web/src/boat.js": "export function moor() {}",
        "web/src/main.js": 'import { moor } from "@/boat";\nmoor(); // -> web/src/boat.js::moor',
        "other/main.js": 'import { moor } from "@/boat";\nmoor(); // -> nothing',
      }));
  }

  it("know the type of C#'s out var", () =>
    expectCalls({
      "Yard.cs": `
        class Boat { public void Moor() {} }
        class Raft { public void Moor() {} }
        static class Finding {
          public static bool TryGet<T>(this Yard yard, out T found) { return true; }
        }
        class Yard {
          Dictionary<string, Boat> boats;
          bool TryFind(string name, out Boat found) { return true; }
          void Go(Yard other) {
            TryFind("a", out var own); // -> Yard.TryFind
            own.Moor(); // -> Boat.Moor
            if (!boats.TryGetValue("a", out var listed)) return;
            listed.Moor(); // -> Boat.Moor
            other.TryGet<Raft>(out var any);
            any.Moor(); // -> Raft.Moor
          }
        }`,
    }));

  it("reach a Java record's accessor in a stream", () =>
    expectCalls({
      "Yard.java": `
        import java.util.List;
        class Boat { void moor() {} }
        class Raft { void moor() {} }
        record Berth(Boat boat) {}
        class Yard {
          void go(List<Berth> all) {
            all.stream().map(each -> each.boat()) // -> Berth.boat
              .forEach(boat -> boat.moor()); // -> Boat.moor
            all.stream().map(Berth::boat) // -> &Berth.boat
              .forEach(boat -> boat.moor()); // -> Boat.moor
          }
        }`,
    }));

  it("know a field that is set from outside its class", () =>
    expectCalls({
      "yard.py": `
        class Boat:
            def moor(self): pass
        class Raft:
            def moor(self): pass
        class Yard:
            def go(self):
                self.boat.moor()  # -> ?Boat.moor
                self.spare.moor()  # -> ?Raft.moor
        def wire(yard):
            yard.spare = Raft()
        yard = Yard()
        yard.boat = Boat()
        wire(yard)`,
    }));

  it("know that a receiver's type variable is the subclass", () =>
    expectCalls({
      "models.py": `
        from typing import TypeVar
        M = TypeVar("M")
        class Model:
            @classmethod
            def every(cls: type[M]) -> list[M]: ...
        class Boat(Model):
            def moor(self): pass
        class Raft(Model):
            def moor(self): pass
        first = Boat.every()[0]
        first.moor()  # -> Boat.moor`,
    }));

  it("follow a parameter that is iterated", () =>
    expectCalls({
      "fleet.py": `
        class Boat:
            def moor(self): pass
        class Fleet:
            def __iter__(self):
                yield Boat()
        def moor_all(boats):
            for boat in boats:  # -> ?Fleet.__iter__
                boat.moor()  # -> ?Boat.moor
        moor_all(Fleet())`,
    }));
});

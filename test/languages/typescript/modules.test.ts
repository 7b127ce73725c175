import { expectCalls } from "../../support/expect-calls";

describe("TypeScript modules", () => {
  it("follows aliases, default exports, barrels and index files", () =>
    expectCalls({
      "lib/f.ts": `
        export function f() {}
        export default function main() {}`,
      "lib/index.ts": `
        export * from "./f.js";
        export { default as main } from "./f";
        export * as all from "./f";`,
      "a.ts": `
        import { f as g, main, all } from "./lib";
        import first, * as whole from "./lib/f.js";
        g(); // -> lib/f.ts::f
        main(); // -> lib/f.ts::main
        all.f(); // -> lib/f.ts::f
        first(); // -> lib/f.ts::main
        whole.f(); // -> lib/f.ts::f`,
    }));

  it("follows dynamic imports and export =", () =>
    expectCalls({
      "f.ts": `export function f() {}`,
      "old.ts": `
        function old() {}
        export = old;`,
      "a.ts": `
        import old = require("./old");
        old(); // -> old.ts::old
        const { f } = await import("./f");
        f(); // -> f.ts::f
        import("./f").then((m) => m.f()); // -> f.ts::f`,
    }));

  it("follows paths and baseUrl through extends", () =>
    expectCalls({
      "config/tsconfig.base.json": `{ "compilerOptions": { "baseUrl": "../src", /* why */ "paths": { "@app/*": ["app/*"] }, } }`,
      "tsconfig.json": `{ "extends": "./config/tsconfig.base" }`,
      "src/app/f.ts": `export function f() {}`,
      "src/a.ts": `
        import { f } from "@app/f";
        import { f as g } from "app/f";
        import { gone } from "@app/gone";
        f(); // -> src/app/f.ts::f
        g(); // -> src/app/f.ts::f
        gone(); // -> unresolved`,
    }));

  it("takes paths from a referenced project", () =>
    expectCalls({
      "tsconfig.json": `{ "references": [{ "path": "./tsconfig.app.json" }] }`,
      "tsconfig.app.json": `{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }`,
      "src/f.ts": `export function f() {}`,
      "src/a.ts": `
        import { f } from "@/f";
        f(); // -> src/f.ts::f`,
    }));

  it("finds the source of workspace packages", () =>
    expectCalls({
      "p/one/package.json": `{ "name": "@w/one", "exports": { ".": { "import": "./dist/esm/index.js" }, "./x/*": "./dist/parts/*.js" } }`,
      "p/one/src/index.ts": `export function f() {}`,
      "p/one/src/parts/y.ts": `export function f() {}`,
      "p/two/package.json": `{ "name": "two", "main": "built/main.js" }`,
      "p/two/tsconfig.json": `{ "compilerOptions": { "outDir": "built", "rootDir": "code" } }`,
      "p/two/code/main.ts": `export function f() {}`,
      "app/package.json": `{ "imports": { "#own/*": "./own/*.js" } }`,
      "app/own/z.ts": `export function f() {}`,
      "app/a.ts": `
        import * as one from "@w/one";
        import * as y from "@w/one/x/y";
        import * as two from "two";
        import * as z from "#own/z";
        one.f(); // -> p/one/src/index.ts::f
        y.f(); // -> p/one/src/parts/y.ts::f
        two.f(); // -> p/two/code/main.ts::f
        z.f(); // -> app/own/z.ts::f`,
    }));

  it("gets past broken and circular manifests", () =>
    expectCalls({
      "package.json": `{ "name": "self", "exports": 7, "main": [`,
      "tsconfig.json": `{ "extends": ["./tsconfig.json", 3], "references": 1, "compilerOptions": { "paths": { "*": null } } }`,
      "index.ts": `export function f() {}`,
      "a.ts": `
        import { f } from "self";
        import styles from "./a.css";
        import { readFileSync } from "node:fs";
        f(); // -> index.ts::f
        styles.use(); // -> external
        readFileSync(""); // -> external`,
    }));
});

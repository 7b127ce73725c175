import { expectCalls } from "../../support/expect-calls";

describe("JavaScript calls", () => {
  it("follows require and exports", () =>
    expectCalls({
      "lib.js": `
        exports.a = function () {};
        module.exports.b = () => {
          exports.a(); // -> a
        };`,
      "one.js": `module.exports = function one() {};`,
      "many.js": `
        function c() {}
        module.exports = { c, d() {} };`,
      "main.js": `
        const lib = require("./lib");
        const { c, d: renamed } = require("./many");
        lib.a(); // -> lib.js::a
        require("./lib").b(); // -> lib.js::b
        require("./one")(); // -> one.js::one
        c(); // -> many.js::c
        renamed(); // -> many.js::d`,
      "esm.mjs": `
        import lib from "./lib.js";
        import one from "./one.js";
        lib.a(); // -> lib.js::a
        one(); // -> one.js::one`,
    }));

  it("makes classes of constructor functions", () =>
    expectCalls({
      "a.js": `
        const util = require("util");
        util.inherits(Sub, Base);
        function Base() {}
        Base.prototype.hello = function () {};
        function Sub() {
          Base.call(this); // -> Base.constructor
        }
        Sub.prototype.go = function () {
          this.hello(); // -> Base.hello
          Base.prototype.hello.call(this); // -> Base.hello
        };
        var Other = function () {};
        Other.prototype = Object.create(Sub.prototype);
        Object.assign(Other.prototype, { more() {} });
        const other = new Other(); // -> Other.constructor
        other.go(); // -> Sub.go
        other.more(); // -> Other.more
        function Plain() {}
        Plain.prototype = { constructor: Plain, m: function () {} };
        new Plain().m(); // -> Plain.constructor, Plain.m`,
    }));

  it("follows objects and functions that get their methods by assignment", () =>
    expectCalls({
      "app.js": `
        var app = exports = module.exports = {};
        app.use = function use() {
          this.lazy(); // -> app.lazy
        };
        app.lazy = function () {};
        for (const verb of verbs) app[verb] = function () {
          this.lazy(); // -> app.lazy
        };`,
      "router.js": `
        var proto = module.exports = function () {
          function router() {}
          Object.setPrototypeOf(router, proto);
          return router;
        };
        proto.handle = function () {
          this.next(); // -> proto.next
        };
        proto.next = function () {};`,
      "main.js": `
        require("./app").use(); // -> app.js::app.use
        require("./router").handle(); // -> router.js::proto.handle
        const router = require("./router")();
        router.next(); // -> router.js::proto.next`,
    }));

  it("reads types from JSDoc", () =>
    expectCalls({
      "a.js": `export class A { run() {} }`,
      "b.js": `
        /** @typedef {import("./a.js").A} A */
        /**
         * @param {A} one
         * @param {Array<A>=} many
         */
        export function f(one, many) {
          one.run(); // -> a.js::A.run
          many[0].run(); // -> a.js::A.run
          /** @type {?A} */
          const parsed = JSON.parse("");
          parsed.run(); // -> a.js::A.run
        }`,
    }));
});

import { expectCalls } from "../../support/expect-calls";

const app = { "app.js": "class Shop { open() {} }\nmodule.exports = Shop;" };

describe("JavaScript without types", () => {
  it("gives a module's own function what any file calls the module with", () =>
    expectCalls({
      ...app,
      "routes/index.js": "module.exports = (x) => x.open(); // -> ?app.js::Shop.open",
      "jobs.js": "module.exports = function jobs(x) { x.open(); }; // -> ?app.js::Shop.open",
      "main.js": `
        const Shop = require("./app");
        const start = require("./jobs.js");
        require("./routes")(new Shop());
        start(new Shop());`,
    }));

  it("takes a receiver for the class that it is named after, which TypeScript has no need of", () =>
    expectCalls({
      ...app,
      "a.js": "export function f(x) { x.getShop().open(); } // -> ?app.js::Shop.open",
      "b.ts": "export function f(x) { x.getShop().open(); } // -> unresolved",
    }));
});

import assert from "node:assert/strict";
import { extractFacts } from "../../../src/languages/extract-facts";

describe("A TypeScript import", () => {
  it("is type-only when its name is never used as a value", async () => {
    const source = `
      import { Typed, Called, Base, Shape, Passed, Tag, Short, marks, Queried } from "./a";
      import * as space from "./b";
      import "./c";
      let x: Typed | space.Inner | typeof Queried.part = Called({ Short });
      @marks class A extends Base implements Shape {}
      export { Passed };
      const page = <Tag />;`;
    const { imports } = await extractFacts("a.tsx", source);
    const typeOnly = imports.filter((each) => each.typeOnly).map((each) => each.alias ?? each.name);
    assert.deepEqual(typeOnly, ["Typed", "Shape", "Queried", "space"]);
  });
});

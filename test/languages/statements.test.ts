import assert from "node:assert/strict";
import { statementReaderFor } from "../../src/languages/dynamics";
import type { Statement } from "../../src/model/statements";

async function statementsOf(path: string, source: string) {
  return (await statementReaderFor([path])).statements(path, source);
}

/** The role, the depth, and then `bound <- read`. A member has a dot before it. */
function told({ role, depth, binds, reads }: Statement) {
  const bound = binds.map(({ name, from, original }) => [name, from, original].filter(Boolean).join(":"));
  const read = reads.map(({ name, of }) => (of ? `${of === "self" ? of : ""}.${name}` : name));
  return [role, depth, ...bound, "<-", ...read].join(" ");
}

describe("statement facts", () => {
  it("tell what Python binds and reads, and when", async () => {
    const source = `"""Doc."""
import os.path, json as j
from . import (a, b as c)
LIMIT: Size = make(size=BASE)  # NOT_READ
class Cart(Base, metaclass=Meta):
    @app.route(PATH)
    def total(self, rate: Rate = DEFAULT): return self.sum * f"{other.tax}"
`;
    const statements = await statementsOf("a.py", source);
    assert.deepEqual(statements.map(told), [
      "doc 0 <-",
      "import 0 os:os.path j:json <-",
      "import 0 a:.:a c:.:b <-",
      "code 0 LIMIT <- make BASE",
      "header 0 Cart <- Base Meta",
      "decorator 0 <- app .route PATH",
      "header 0 total <- DEFAULT",
      "code 1 <- self self.sum other .tax",
    ]);
    assert.deepEqual(statements[4]!.bases, ["Base", "Meta"]);
    assert.deepEqual([statements[6]!.parameters, statements[6]!.annotations], [["self", "rate"], [{ name: "Rate" }]]);
  });

  it("tell what TypeScript binds and reads, and when", async () => {
    const source = `import Main, { a as b } from "./a";
const { c } = require("./c");
export { b as d };
export const LIMIT: Size = make({ size: BASE, c });
export default class Cart extends Base {
  items = EMPTY;
  total({ rate } = DEFAULT) {
    return this.items.map((item) => <Row tax={item.tax} />);
  }
}
`;
    assert.deepEqual((await statementsOf("a.tsx", source)).map(told), [
      "import 0 Main:./a:default b:./a:a <-",
      "import 0 c:./c:c <-",
      "import 0 d:b <-",
      "code 0 LIMIT <- make BASE c",
      "header 0 default:Cart Cart <- Base",
      "code 1 items <- EMPTY",
      "header 0 total <- .rate DEFAULT",
      "code 1 <- self.items .map item",
      "code 2 <- Row item .tax",
    ]);
  });

  it("have hashes that follow their own code alone", async () => {
    const hashesOf = async (source: string) => (await statementsOf("a.py", source)).map(({ hash }) => hash);
    const [header, body] = await hashesOf("def f(a, b='x'):\n    return 1\n");
    assert.deepEqual(await hashesOf('\ndef f(\n    a,  # First.\n    b="x",\n):\n    return (1)\n'), [header, body]);
    assert.equal((await hashesOf("def f(a, b='x'):\n    return 2\n"))[0], header);
    assert.notEqual((await hashesOf("def f(a, b='y'):\n    return 1\n"))[0], header);
  });
});

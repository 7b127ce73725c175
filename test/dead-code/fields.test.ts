import assert from "node:assert/strict";
import { findDeadCode } from "../../src/dead-code/dead-code";
import { Workspace } from "../support/workspace";

describe("A dead field", () => {
  it("is one that nothing spells, in a container that nothing takes whole", async () => {
    const engine = await new Workspace({
      "main.ts": 'import { run } from "./model";\nrun({ weight: 1 }, "a");\n',
      "model.ts": `interface Crate { weight: number; colour?: string; barcode?: string }
enum Grade { Fine = "f", Rough = "r" }
enum Numbered { First, Second }
enum Listed { Tall = "t", Short = "s" }
const links = { depot: "/d", yard: "/y" };
const labels = { north: "N", south: "S" };
export function run(crate: Crate, key: string) {
  return [Grade.Fine, Numbered.Second, Object.values(Listed), links.depot, labels[key], { sent: "barcode" }];
}`,
    }).open();
    const { items } = await findDeadCode(engine.project);
    assert.deepEqual(
      items.map(({ id }) => id),
      ["model.ts::Crate.colour", "model.ts::Grade.Rough", "model.ts::links.yard"],
    );
    const statuses = [];
    for (const symbol of ["links.yard", "links.depot"]) {
      const answer = await engine.callTool("why_live", { symbol });
      statuses.push(answer.ok && (answer.data as { status: string }).status);
    }
    assert.deepEqual(statuses, ["dead", "live"]);
  });
});

import assert from "node:assert/strict";
import { Workspace } from "../support/workspace";

describe("explore, asked about a request", () => {
  it("leads with the handler and what it runs, however many tests spell the URL", async () => {
    const tests = Array.from({ length: 8 }, (_, n) => `def test_${n}(client):\n    client.post("/api/boats/")\n`);
    const workspace = new Workspace({
      "app.py":
        'from fastapi import FastAPI\napp = FastAPI()\ndef enrol(): pass\n@app.get("/api/boats/")\ndef every(): pass\n' +
        '@app.post("/api/boats/")\ndef add(): enrol()\n',
      "tests/test_boats.py": tests.join(""),
    });
    const engine = await workspace.open();
    const answer = await engine.callTool("explore", {
      query: "What happens on POST /api/boats/ from URL to database?",
    });
    assert.ok(answer.ok);
    const ids = (answer.data as { symbols: { id: string }[] }).symbols.map(({ id }) => id);
    assert.deepEqual(ids, ["app.py::add", "app.py::enrol"]);
    await workspace.close();
  });
});

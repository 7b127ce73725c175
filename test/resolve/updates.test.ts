import assert from "node:assert/strict";
import { Resolver } from "../../src/resolve/resolver";
import { libraryFacts, resolveFiles, sourcesOf } from "../support/resolve-files";

const PROJECT = {
  "shapes.py": "class Circle:\n    def area(self): return 3\nclass Square:\n    def area(self): return 4\n",
  "factory.py": "from shapes import *\ndef make():\n    return Circle()\ndef unrelated():\n    return 1\n",
  "report.py": "from factory import make\ndef report():\n    make().area()\n",
  "ring.py": "from shapes import *\ndef first():\n    return Circle()\ndef second():\n    return first()\n",
  "frame.py": "class Frame:\n    def size(self):\n        self.inside.area()\n",
  "setup.py": "from frame import Frame\nfrom shapes import *\nFrame().inside = Circle()\n",
  "round.py": "from ring import second\nsecond().area()\n",
  "measure.py": "def measure(shape):\n    shape.area()\n",
  "main.py": "from measure import measure\nfrom shapes import Circle, Square\nmeasure(Circle())\n",
  "proxy.py":
    "class Disk:\n    def read(self): pass\nclass Proxy:\n    def __getattr__(self, name): return getattr(Disk(), name)\n",
  "load.py": "from proxy import Proxy\nProxy().read()\n",
  "tape.py": "class Tape:\n    label = 1\n    def wind_up(self): pass\n    def __len__(self): pass\n",
  "jobs.py":
    "class Job:\n    def run(self): pass\nclass Late(Job):\n    def run(self): pass\ndef one(a): pass\ndef two(a): pass\nSTEPS = [one, two]\n",
  "work.py": "from jobs import *\ndef work(job: Job):\n    job.run()\n    for step in STEPS: step(1)\n",
  "visitor.py": "class Visitor:\n    def visit_Square(self, node): node.area()\n",
  "play.py": "def play(tape):\n    tape.wind_up(tape.label)\n    len(tape)\n",
};

/** Returns what had to be resolved again, having checked that the outcome equals a fresh index. */
async function edit(changed: Record<string, string>, inNewProcess: boolean): Promise<string[]> {
  const sources = await sourcesOf(PROJECT);
  let resolver = new Resolver(await libraryFacts());
  const graph = new Map(resolver.update(sources).map((path) => [path, resolver.resolve(path)]));
  if (inNewProcess) resolver = new Resolver(await libraryFacts(), { ...sources, state: resolver.saveState() });
  const outdated = resolver.update(await sourcesOf(changed));
  for (const path of outdated) graph.set(path, resolver.resolve(path));
  assert.deepEqual(graph, await resolveFiles({ ...PROJECT, ...changed }));
  return outdated;
}

for (const inNewProcess of [false, true]) {
  describe(`An update ${inNewProcess ? "from saved state" : "in a running resolver"}`, () => {
    const replacing = (path: keyof typeof PROJECT, before: string, after: string) =>
      edit({ [path]: PROJECT[path].replace(before, after) }, inNewProcess);

    it("resolves only the file whose lines moved", async () => {
      assert.deepEqual(await replacing("shapes.py", "class", "\n\n# A note.\nclass"), ["shapes.py"]);
    });

    it("leaves the users of a neighbouring function alone", async () => {
      assert.deepEqual(await replacing("factory.py", "return 1", "return Square()"), ["factory.py"]);
    });

    it("follows a changed return value to its users", async () => {
      assert.deepEqual(await replacing("factory.py", "Circle()", "Square()"), ["factory.py", "report.py"]);
    });

    it("stops at a function that returns the same in another way", async () => {
      const outdated = await replacing("factory.py", "return Circle()", "made = Circle()\n    return made");
      assert.deepEqual(outdated, ["factory.py"]);
    });

    it("stops at a parameter that is passed the same once more", async () => {
      assert.deepEqual(await replacing("main.py", "measure(Circle())", "measure(Circle())\n".repeat(2)), ["main.py"]);
    });

    it("stops at a member that is assigned the same from outside", async () => {
      assert.deepEqual(await replacing("setup.py", "= Circle()", "= Circle() or Circle()"), ["setup.py"]);
      assert.deepEqual(await replacing("setup.py", "= Circle()", "= Square()"), ["frame.py", "setup.py"]);
    });

    it("lets no old answer bear itself out in a new cycle", async () => {
      const outdated = await replacing("ring.py", "return Circle()", "return second()");
      assert.deepEqual(outdated, ["ring.py", "round.py"]);
    });

    it("follows a changed argument into the callee", async () => {
      assert.deepEqual(await replacing("main.py", "Circle())", "Square())"), ["main.py", "measure.py"]);
    });

    it("follows a proxy that stops handing out another's members", async () => {
      assert.deepEqual(await replacing("proxy.py", "Disk(), name", "Disk(), other"), ["load.py", "proxy.py"]);
    });

    it("follows a class that loses a receiver's shape", async () => {
      assert.deepEqual(await replacing("tape.py", "label", "title"), ["play.py", "tape.py"]);
    });

    it("follows a target that becomes unlikely", async () => {
      const late = "(Job):\n    def run(self): pass";
      for (const [before, after] of [
        ["two(a)", "two(a, b)"],
        [late, late.replace("def", "async def")],
        [late, late.replace("pass", "raise TypeError")],
      ])
        assert.deepEqual(await replacing("jobs.py", before!, after!), ["jobs.py", "work.py"]);
    });

    it("follows a visited class that gets a namesake", async () => {
      assert.ok((await edit({ "more.py": "class Square: pass\n" }, inNewProcess)).includes("visitor.py"));
    });

    it("finds a name that was missing before", async () => {
      const outdated = await edit(
        { "factory.py": "from later import make\n", "later.py": "def make(): pass\n" },
        inNewProcess,
      );
      assert.deepEqual(outdated, ["factory.py", "later.py", "report.py"]);
    });
  });
}

describe("A resolver that forgets between files", () => {
  it("finds the same edges, and the same files to resolve again", async () => {
    const resolver = new Resolver(await libraryFacts());
    const forget = () => resolver.forget();
    const paths = resolver.update(await sourcesOf(PROJECT), forget);
    const graph = new Map(paths.map((path) => [path, (forget(), resolver.resolve(path))]));
    assert.deepEqual(graph, await resolveFiles(PROJECT));
    const edited = await sourcesOf({ "factory.py": PROJECT["factory.py"].replace("Circle()", "Square()") });
    assert.deepEqual(resolver.update(edited, forget), ["factory.py", "report.py"]);
  });
});

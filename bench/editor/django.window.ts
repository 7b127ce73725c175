// On Django with its tests, in a real window: how long the extension host is held, and how soon 300 nodes are drawn.
// `npm run bench:editor` runs it, and fails where either is over its limit.
import assert from "node:assert/strict";
import { useWindow } from "../../test/editor/support/editor-window";
import { eventually } from "../../test/editor/support/eventually";
import { copyOfProject } from "../../test/editor/support/profile";
import { TestRepository } from "../../test/support/git";
import { pypiSource } from "../support/packages";
import { HOLD_COMMAND, HostHolds, longestOf, SAVE_COMMAND } from "./host-holds";
import { CALLWEAVE, type HostProfile, type Span } from "./host-profile";

const LIMITS = { holdMs: 50, drawingMs: 500 };
const LARGE_VIEW = 300;
const DRAWINGS = 5;
const INDEXING_MS = 1_200_000;
/** For what a step leaves running, such as the updates after a save. */
const SETTLING_MS = 2000;
const QUERY = "django/db/models/query.py";

describe("Django 5.2.9 in the editor", function () {
  this.timeout(INDEXING_MS);
  const holds = new HostHolds();
  before(() => holds.pack());
  const editor = useWindow({
    workspace() {
      const workspace = copyOfProject(pypiSource("django", "5.2.9"));
      new TestRepository(workspace.root).commit("Start", { ".callweave.toml": "[checks.cycles]\nenabled = true\n" });
      return workspace;
    },
    // The tests turn this off. A user has it, and it holds the host too.
    settings: { "remote.autoForwardPorts": true },
    extensions: [holds.packagePath],
    prepare: ({ env }) => Object.assign(env, holds.env),
  });
  const held: Record<string, Span[]> = {};
  let profile: HostProfile;
  const drawings: number[] = [];

  function step(title: string, work: () => Promise<void>): void {
    it(title, async () => {
      await work();
      await editor.page.waitForTimeout(SETTLING_MS);
      held[title] = holds.take();
      await editor.screenshot(title);
    });
  }

  async function show(command: string, title: string): Promise<void> {
    await editor.runCommand(`Callweave: Show ${command}`);
    await editor.graph.frame.getByRole("heading", { name: title }).first().waitFor();
    await editor.graph.frame.locator('.graph-page[aria-busy="false"]').waitFor();
  }

  step("starting and indexing", async () => {
    await editor.status.getByText("indexing").waitFor({ state: "detached", timeout: INDEXING_MS });
    await editor.openFile(QUERY);
    await editor.goToLine(615);
    await eventually(async () => assert.match(Object.values(await editor.lenses()).join(), /static caller/));
  });

  step("a hover, the side bar and search", async () => {
    await editor.hover("def get(", "get", "caller");
    await editor.runCommand("Callweave: Focus on Calls View");
    await editor.clickWord("def get(", "get");
    await editor.view("Calls").expectText("Callers");
    await editor.runCommand("Callweave: Search Code");
    await editor.pick("get_or_create", "get_or_create");
  });

  step("a save, with its impact and problems", async () => {
    await editor.runCommand("View: Focus Problems");
    editor.workspace.write({ [QUERY]: editor.workspace.read(QUERY).replace("limit = None", "limit = 0") });
    await editor.view("Impact of My Changes").expectText("QuerySet.get");
    await editor.runCommand("View: Hide Panel");
  });

  step("the Testing view", async () => {
    await editor.runCommand("Testing: Focus on Test Explorer View");
    await editor.page.locator(".test-explorer .monaco-list-row").first().waitFor();
    await editor.page.waitForTimeout(5 * SETTLING_MS);
    await editor.runCommand("View: Close Primary Side Bar");
  });

  step("the dashboard, the matrix and cycles", async () => {
    await editor.runCommand("View: Close All Editors");
    await editor.runCommand("Callweave: Show Dashboard");
    await editor.graph.frame.getByRole("region", { name: "Treemap" }).waitFor();
    await editor.runCommand("View: Close All Editors");
    await show("Dependency Matrix", "Dependency matrix");
    await show("Cycles", "Import cycles");
    await editor.runCommand("View: Close All Editors");
  });

  step(`a view of ${LARGE_VIEW} nodes`, async () => {
    await editor.openFile("django/core/exceptions.py");
    await editor.goToLine(137, 11);
    await show("Impact", "Impact of ValidationError.__init__");
    await show("Callers", "Callers of ValidationError.__init__");
    await editor.graph.choose("Depth", "5");
    await editor.graph.choose("Fans", "Whole");
    await editor.graph.frame.getByText(`Only the first ${LARGE_VIEW} of`).waitFor();
    while (drawings.length < DRAWINGS) {
      // A click by the pointer can land on a tooltip of the editor.
      await editor.graph.frame.getByLabel("Back", { exact: true }).dispatchEvent("click");
      await editor.graph.waitForTitle("Impact of ValidationError.__init__");
      drawings.push(Math.round(await editor.graph.frame.locator(".graph-page").evaluate(timeGoingForward)));
      await editor.graph.frame.getByText(`Only the first ${LARGE_VIEW} of`).waitFor();
      assert.ok("__init__" in (await editor.graph.nodes()));
    }
  });

  it("notices a hold that is made on purpose, and whose it is", async () => {
    await editor.runCommand(HOLD_COMMAND);
    await editor.runCommand(SAVE_COMMAND);
    profile = await eventually(() => holds.profile());
    const isTheProbes = (hold: Span): boolean => profile.sharesOf(hold).get("the probe")! > LIMITS.holdMs;
    await eventually(() => assert.ok(holds.take().some(isTheProbes)));
    assert.ok(held["starting and indexing"]!.some((hold) => profile.sharesOf(hold).has(CALLWEAVE)));
  });

  it(`never holds the extension host for ${LIMITS.holdMs} ms`, () => {
    console.log(/Activated in [\d.]+ ms/.exec(editor.log())?.[0]);
    const rows = Object.entries(held).map(([during, spans]) => ({ during, ...longestOf(spans, profile) }));
    console.table(
      rows.map(({ during, ours, whole, mostlyBy }) => ({
        during,
        "Callweave's longest, ms": ours,
        "anyone's longest, ms": whole,
        "most of which was": mostlyBy,
      })),
    );
    assert.ok(rows.every(({ ours }) => ours < LIMITS.holdMs));
  });

  it(`draws ${LARGE_VIEW} nodes in under ${LIMITS.drawingMs} ms`, () => {
    const median = drawings.toSorted((a, b) => a - b)[Math.floor(DRAWINGS / 2)]!;
    console.log(`From the click to the painted view: ${median} ms, the median of ${drawings.join(", ")}`);
    assert.ok(median < LIMITS.drawingMs);
  });
});

/** Runs in the page. The view is asked of the engine, built, laid out and painted. */
async function timeGoingForward(page: HTMLElement): Promise<number> {
  const started = performance.now();
  page.querySelector<HTMLElement>('[aria-label="Forward"]')!.click();
  while (page.ariaBusy === "true") await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() - started;
}

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { mermaidSequence } from "../../../src/model/mermaid";
import { assetPath } from "../../../src/platform/assets";
import { ODD_SHOP, ODD_TITLE } from "../../export/odd-names";
import { Workspace } from "../../support/workspace";
import { viewOf } from "../../views/support";
import { launchBrowser } from "../support/code-server";
import { GraphPanel } from "../support/graph-panel";

describe("exports that need a browser", () => {
  const workspace = new Workspace(ODD_SHOP);
  const file = join(workspace.store, "page.html");
  const complaints: string[] = [];
  let [browser, page] = [] as unknown as [Browser, Page];

  before(async () => {
    browser = await launchBrowser();
    page = await browser.newPage({ offline: true, viewport: { width: 1400, height: 900 } });
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("dialog", (dialog) => complaints.push(dialog.message()));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url()));
  });
  afterEach(() => assert.deepEqual(complaints.splice(0), []));
  after(() => browser.close());

  async function open(...args: string[]) {
    const { status, stderr } = await workspace.cli([...args, "-o", file]);
    assert.equal(status, 0, stderr);
    await page.goto(pathToFileURL(file).href);
  }

  it("visual: one file with a dashboard that leads into the map, where names stay text", async () => {
    await open("visual");
    await page.getByRole("heading", { name: ODD_TITLE, exact: true }).waitFor();
    await page.getByRole("region", { name: "Hubs" }).getByRole("button", { name: "render" }).first().click();
    await page.getByRole("button", { name: "Show as a list" }).click();
    await page
      .getByRole("region", { name: "The view as a list" })
      .getByRole("button", { name: "checkout", exact: true })
      .waitFor();
  });

  it("html around a symbol opens on its callers", async () => {
    await open("export", "--around", "helper");
    await page.getByRole("heading", { name: "Callers of helper" }).waitFor();
    await page.getByRole("button", { name: "Show as a list" }).click();
    await page.getByRole("button", { name: ODD_TITLE, exact: true }).waitFor();
  });

  it("a large view has its nodes as they come into sight, and its edges can be pointed at and selected", async () => {
    const callers = Array.from({ length: 150 }, (_, n) => `def step_${n}():\n    goal()\n`);
    const large = new Workspace({ "steps.py": `def goal():\n    pass\n${callers.join("")}` });
    const request = { kind: "callers", subject: "steps.py::goal", options: { fans: "whole" } } as const;
    const view = await viewOf(await large.open(), request);
    await large.close();
    // An export folds a large fan, so this view is put into the page here.
    await open("visual");
    const withView = (data: string) =>
      JSON.stringify({ ...JSON.parse(data), views: [view] }).replaceAll("<", "\\u003c");
    writeFileSync(file, readFileSync(file, "utf8").replace(/(?<=id="data" type="application\/json">)[^<]*/, withView));
    await page.reload();
    await page.getByRole("heading", { name: "Callers of goal" }).waitFor();
    const graph = new GraphPanel(page);
    const first = await graph.nodes();
    assert.ok("goal" in first && !("step_0" in first), String(Object.keys(first)));

    await page.getByLabel("Find in view").fill("step_0");
    const edge = await graph.canvas.evaluate(({ _cyreg: { cy } }: any) => {
      const { x2, y1, y2 } = cy.nodes('[text = "step_0"]').renderedBoundingBox();
      return { x: x2 + 2, y: (y1 + y2) / 2 };
    });
    const isPainted = await page.locator(".backdrop").evaluate(
      (canvas: HTMLCanvasElement, { x, y }) =>
        canvas
          .getContext("2d")!
          .getImageData(x + 6, y - 2, 1, 5)
          .data.some(Boolean),
      edge,
    );
    assert.ok(isPainted);
    await graph.canvas.click({ position: edge });
    await page.getByLabel("Details", { exact: true }).getByText("steps.py:4").first().waitFor();
  });

  it("mermaid: a sequence diagram keeps odd names as they are", async () => {
    const odd = [ODD_TITLE, "a; end: %%{init}%% #1"];
    const steps = odd.map((label, to) => ({ from: 0, to, label, isDashed: false }));
    await page.goto("about:blank");
    await page.addScriptTag({ path: assetPath("node_modules", "mermaid", "dist", "mermaid.min.js") });
    const labels = await page.evaluate(
      async (text) => {
        document.body.innerHTML = (await (globalThis as any).mermaid.render("drawn", text)).svg;
        return [...document.querySelectorAll(".messageText")].map((node) => node.textContent);
      },
      mermaidSequence({ title: ODD_TITLE, lanes: odd, steps, notes: odd }),
    );
    assert.deepEqual(labels, odd);
  });

  it("visual: its exports have a title, notes and a legend", async () => {
    await open("visual");
    await page.getByRole("button", { name: "Module map" }).click();
    const saved = async (format: string) => {
      await page.getByRole("button", { name: "Export" }).click();
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.getByText(`Save as ${format}`).click(),
      ]);
      return readFileSync(await download.path(), "utf8");
    };
    assert.match(await saved("SVG"), />Module map of .*>static<.*>Left out: 2 calls/);
    assert.match(await saved("Mermaid"), /Module map of .*Left out/);
    await page.getByLabel("As", { exact: true }).selectOption("Matrix");
    assert.match(await saved("SVG"), />Dependency matrix of .*>above the diagonal/);
    assert.match(await saved("PNG"), /^.PNG/);
  });

  it("mermaid: its own parser draws each name as it is", async () => {
    const { stdout } = await workspace.cli(["export", "--format", "mermaid"]);
    await page.goto("about:blank");
    await page.addScriptTag({ path: assetPath("node_modules", "mermaid", "dist", "mermaid.min.js") });
    const labels = await page.evaluate(async (text) => {
      document.body.innerHTML = (await (globalThis as any).mermaid.render("drawn", text)).svg;
      return [...document.querySelectorAll(".node")].map((node) => node.textContent);
    }, stdout);
    assert.ok(labels.includes(ODD_TITLE), String(labels));
    assert.ok(labels.includes("with_tax"));
  });
});

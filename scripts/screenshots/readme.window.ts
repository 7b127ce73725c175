// Takes the README's pictures in a real window. `npm run screenshots` runs it.
import { execFileSync, spawnSync } from "node:child_process";
import { checkOutApplication, PYTHON_APPLICATIONS } from "../../bench/support/python-applications";
import { assetPath } from "../../src/platform/assets";
import { type EditorWindow, useWindow } from "../../test/editor/support/editor-window";
import { TestRepository } from "../../test/support/git";
import { CLI, Workspace } from "../../test/support/workspace";

/** With --screenshots, every view is taken in every theme, into that folder. */
const EVERYTHING = process.env.CALLWEAVE_TEST_SCREENSHOTS;
const THEMES = EVERYTHING ? ["Dark Modern", "Light Modern", "Dark High Contrast"] : ["Dark Modern"];
const IN_THE_DOCS = ["flow", "impact", "side-bar", "map", "dashboard"];
/** A clone of https://github.com/shadcn-ui/taxonomy, which no registry holds. */
const TAXONOMY = process.env.CALLWEAVE_TAXONOMY;
const WHOLE_SUITE_MS = 1_200_000;
const PAINTING_MS = 1500;

function inEachTheme(editor: EditorWindow, visit: (take: (name: string) => Promise<void>) => Promise<void>): void {
  for (const theme of THEMES) {
    it(theme, async () => {
      if (theme !== THEMES[0]) await editor.setTheme(theme);
      await editor.runCommand("View: Close All Editors");
      await visit(async (name) => {
        await editor.page.mouse.move(20, 425);
        await editor.page.waitForTimeout(PAINTING_MS);
        if (EVERYTHING) await editor.screenshot(`${name} ${theme}`);
        else if (IN_THE_DOCS.includes(name)) await editor.screenshot(name, assetPath("media", "screenshots"));
      });
    });
  }
}

async function goTo(editor: EditorWindow, file: string, line: number, column: number): Promise<void> {
  await editor.openFile(file);
  await editor.goToLine(line, column);
  await editor.page.locator(".codelens-decoration a:visible").first().waitFor();
}

async function show(editor: EditorWindow, command: string, title: string): Promise<void> {
  await editor.runCommand(`Callweave: Show ${command}`);
  await editor.graph.waitForTitle(title);
}

describe("pictures of bugsink, with its tests traced", function () {
  this.timeout(WHOLE_SUITE_MS);
  const workspace = new Workspace();
  const editor = useWindow({
    workspace: () => workspace,
    prepare({ env }) {
      const bugsink = PYTHON_APPLICATIONS.find(({ name }) => name === "bugsink")!;
      const { python } = checkOutApplication(bugsink, workspace.root);
      new TestRepository(workspace.root).commit("Release", { ".callweave.toml": '[project]\nname = "bugsink"\n' });
      // Some of its tests need samples that the release lacks, and fail.
      spawnSync(process.execPath, [CLI, "trace", "--python", python], { cwd: workspace.root, env, stdio: "ignore" });
    },
  });

  inEachTheme(editor, async (take) => {
    await editor.runCommand("Callweave: Show Dashboard");
    await editor.runCommand("View: Close Primary Side Bar");
    await editor.graph.frame.getByRole("region", { name: "Treemap" }).waitFor();
    await take("dashboard");
    await editor.runCommand("View: Close All Editors");
    await show(editor, "Dependency Matrix", "Dependency matrix of bugsink");
    await take("map");
    await editor.runCommand("View: Close All Editors");
    await goTo(editor, "tags/models.py", 194, 8);
    await show(editor, "Impact", "Impact of store_tags");
    await take("impact");
    await editor.runCommand("View: Close All Editors");
    await goTo(editor, "teams/views.py", 236, 8);
    await editor.runCommand("Callweave: Focus on Entry Points View");
    await editor.view("Entry Points").expectText("Routes");
    for (const view of ["Impact of My Changes", "Checks", "Hotspots"]) await editor.view(view).toggle();
    await take("side-bar");
  });
});

(TAXONOMY ? describe : describe.skip)("pictures of taxonomy, from the clone that CALLWEAVE_TAXONOMY names", () => {
  const editor = useWindow({
    workspace() {
      const workspace = new Workspace();
      execFileSync("git", ["clone", "--quiet", TAXONOMY!, workspace.root]);
      return workspace;
    },
  });

  inEachTheme(editor, async (take) => {
    await editor.page.setViewportSize({ width: 1500, height: 560 });
    await goTo(editor, "components/post-create-button.tsx", 21, 20);
    await editor.runCommand("View: Close Primary Side Bar");
    await show(editor, "Flow", "Flow of PostCreateButton.onClick");
    await take("flow");
  });
});

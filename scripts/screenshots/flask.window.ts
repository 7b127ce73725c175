// Takes the README's pictures in a real window, on flask with its tests traced. `npm run screenshots` runs it.
import { execFileSync } from "node:child_process";
import { checkOutPythonProject, PYTHON_PROJECTS } from "../../bench/support/python-projects";
import { assetPath } from "../../src/platform/assets";
import { useWindow } from "../../test/editor/support/editor-window";
import { TestRepository } from "../../test/support/git";
import { CLI, Workspace } from "../../test/support/workspace";

const LAYERS = `[project]
name = "flask"

[checks.layering]
layers = [
  { name = "application", patterns = ["src/flask/{__init__,__main__,app,cli,testing,blueprints,views,debughelpers}.py"] },
  { name = "request", patterns = ["src/flask/{ctx,sessions,templating,wrappers,helpers}.py", "src/flask/json/**"] },
  { name = "core", patterns = ["src/flask/**"] },
]
`;
/** With --screenshots, every view is taken in every theme, into that folder. */
const EVERYTHING = process.env.CALLWEAVE_TEST_SCREENSHOTS;
const THEMES = EVERYTHING ? ["Dark Modern", "Light Modern", "Dark High Contrast"] : ["Dark Modern"];

describe("pictures of flask", () => {
  const workspace = new Workspace();
  const editor = useWindow({
    workspace: () => workspace,
    prepare(profile) {
      const { python, env } = checkOutPythonProject(
        PYTHON_PROJECTS.find(({ name }) => name === "flask")!,
        workspace.root,
      );
      new TestRepository(workspace.root).commit("Release 3.1.2", { ".callweave.toml": LAYERS });
      execFileSync(process.execPath, [CLI, "trace", "--python", python], {
        cwd: workspace.root,
        env: { ...profile.env, PYTHONPATH: env.PYTHONPATH },
      });
      workspace.write({
        "src/flask/helpers.py": workspace
          .read("src/flask/helpers.py")
          .replace("return request_ctx.flashes", "return []")
          .replace("flashes.append((category, message))", "flashes.append((category, str(message)))"),
      });
    },
  });

  for (const theme of THEMES) {
    it(theme, async () => {
      const take = async (name: string, isInReadme = false): Promise<void> => {
        await editor.page.waitForTimeout(800);
        if (EVERYTHING || isInReadme)
          await editor.screenshot(
            EVERYTHING ? `${name} ${theme}` : name,
            EVERYTHING ?? assetPath("media", "screenshots"),
          );
      };
      if (theme !== THEMES[0]) await editor.setTheme(theme);
      await editor.runCommand("View: Close All Editors");
      await editor.openFile("src/flask/app.py");
      await editor.goToLine(1129, 12);
      await editor.runCommand("Callweave: Show Calls in the Side Bar");
      await editor.view("Calls").expectText("finalize_request");
      await take("side-bar", true);
      await editor.runCommand("View: Close Primary Side Bar");
      await editor.contextMenu("def make_response", "make_response", "Show Callers");
      await editor.graph.waitForTitle("Callers of Flask.make_response");
      await take("callers", true);
      await editor.runCommand("View: Close All Editors");
      for (const [command, name] of [
        ["Module Map", "map"],
        ["Cycles", "cycles"],
        ["My Changes as a Graph", "changes"],
      ] as const) {
        await editor.runCommand(`Callweave: Show ${command}`);
        await editor.graph.frame.locator('.graph-page[aria-busy="false"] footer').waitFor();
        await take(name, name === "map");
      }
      await editor.runCommand("View: Close All Editors");
      await editor.runCommand("Callweave: Show Dashboard");
      await editor.graph.frame.getByRole("region", { name: "Treemap" }).waitFor();
      await take("dashboard", true);
    });
  }
});

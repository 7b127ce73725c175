// The main job on a real application, in a real window: index, trace, edit, affected tests, review.
// `node scripts/test-editor.mjs bench/editor/bugsink.window.ts --screenshots DIR` runs it.
import assert from "node:assert/strict";
import { useWindow } from "../../test/editor/support/editor-window";
import { eventually } from "../../test/editor/support/eventually";
import { TestRepository } from "../../test/support/git";
import { Workspace } from "../../test/support/workspace";
import { checkOutApplication, PYTHON_APPLICATIONS } from "../support/python-applications";

const PARSE = "def parse_timestamp(value):";
const FORMAT = "def format_timestamp(value):";
const WHOLE_SUITE_MS = 1_200_000;

describe("bugsink 2.6.2 in the editor", function () {
  this.timeout(WHOLE_SUITE_MS);
  const editor = useWindow({
    workspace() {
      const workspace = new Workspace();
      const { python } = checkOutApplication(
        PYTHON_APPLICATIONS.find(({ name }) => name === "bugsink")!,
        workspace.root,
      );
      const settings = { "callweave.python": python };
      new TestRepository(workspace.root).commit("Start", { ".vscode/settings.json": JSON.stringify(settings) });
      return workspace;
    },
  });
  const expectLens = (code: string, text: RegExp): Promise<void> =>
    eventually(async () => assert.match((await editor.lenses())[code] ?? "", text));
  const clearNotifications = (): Promise<void> => editor.runCommand("Notifications: Clear All Notifications");

  it("shows a partial trace as partial", async () => {
    await editor.openFile("compat/dsn.py");
    await editor.goToLine(1);
    await editor.contextMenu("def build_dsn", "build_dsn", "Trace Tests for This Function");
    await editor.status.getByText("partial trace").waitFor({ timeout: WHOLE_SUITE_MS });
    await editor.runCommand("View: Hide Panel");
    await editor.openFile("compat/timestamp.py");
    await expectLens(PARSE, /partial trace/);
    await editor.runCommand("Callweave: Focus on Calls View");
    await editor.clickWord(PARSE, "parse_timestamp");
    await editor.view("Calls").expectText("partial trace");
    await editor.hover(PARSE, "parse_timestamp", "partial trace");
    await editor.screenshot("partial trace");
    await editor.runCommand("Callweave: Show Dashboard");
    await editor.graph.frame.getByText("Not known yet").scrollIntoViewIfNeeded();
    await editor.screenshot("partial dashboard");
    await editor.runCommand("View: Close All Editors");
  });

  it("answers for no other symbol", async () => {
    await editor.openFile("compat/timestamp.py");
    await editor.goToLine(27, 16);
    await editor.runCommand("Callweave: Show Callers");
    await editor.notification("cannot tell what parse_datetime refers to").waitFor();
    await editor.goToLine(33);
    await editor.page.keyboard.insertText("def to_seconds(value):\n    return value.timestamp()\n");
    await editor.goToLine(33, 7);
    await editor.runCommand("Callweave: Show Callers");
    await editor.notification("to_seconds is not in the graph yet").waitFor();
    await editor.view("Calls").expectText("Save the file");
    await editor.view("Impact of My Changes").expectText("timestamp.py has unsaved edits");
    await editor.screenshot("no other symbol");
    await editor.runCommand("File: Revert File");
    await clearNotifications();
  });

  it("traces the whole suite", async () => {
    await editor.runCommand("Callweave: Trace Tests");
    await editor.status.getByText("partial trace").waitFor({ state: "detached", timeout: WHOLE_SUITE_MS });
    await editor.runCommand("View: Hide Panel");
    await editor.openFile("compat/timestamp.py");
    await expectLens(FORMAT, /\| \d+ tests$/);
    await editor.screenshot("whole trace");
  });

  it("reviews an edit that is not saved, and runs the tests that it affects", async () => {
    await editor.goToLine(34, FORMAT.length - 1);
    await editor.page.keyboard.insertText(", precision");
    await editor.runCommand("Callweave: Review My Changes");
    const notice = editor.notification("timestamp.py has unsaved edits");
    await notice.waitFor();
    await editor.screenshot("unsaved review");
    await notice.getByRole("button", { name: "Save and Review" }).click();
    await editor.page.locator(".review-widget", { hasText: "precision" }).first().waitFor();
    await editor.screenshot("review");
    await editor.runCommand("Callweave: Run Affected Tests");
    await editor.status.getByText("stale trace").waitFor({ state: "detached", timeout: WHOLE_SUITE_MS });
    await editor.screenshot("affected tests");
  });
});

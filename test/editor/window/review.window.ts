import assert from "node:assert/strict";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { answerWith, changedShop, FINDING } from "../../assistant/support";
import { tempFolder } from "../../support/workspace";
import { useWindow } from "../support/editor-window";
import { eventually } from "../support/eventually";

describe("a review in the editor, with a registered model", () => {
  const packagePath = join(tempFolder(), "test-model.vsix");
  before(() =>
    createVSIX({
      cwd: join(__dirname, "../fixtures/test-model"),
      packagePath,
      dependencies: false,
      allowMissingRepository: true,
      skipLicense: true,
    }),
  );
  const editor = useWindow({
    workspace: () => changedShop().workspace,
    extensions: [packagePath],
    settings: { "comments.openView": "never" },
    prepare(profile) {
      profile.env.TEST_MODEL_ANSWER = answerWith(FINDING, {
        ...FINDING,
        line: 3,
        title: "The rate is fixed",
        replacement: undefined,
      });
    },
  });
  const thread = (text: string) => editor.page.locator(".review-widget", { hasText: text });

  it("says what is sent where, and then shows threads with the summary beside them", async () => {
    await editor.runCommand("Callweave: Review My Changes");
    const dialog = editor.page.locator(".monaco-dialog-box", { hasText: "are sent to Scripted through test-model" });
    await dialog.getByRole("button", { name: "Send" }).click();
    await thread("Zero is a valid amount").first().waitFor();
    await editor.graph.frame.getByText("2 findings. Reviewed by the graph and Scripted.").waitFor();
    await editor.screenshot("review");
  });

  it("dismisses one finding, and applies the other", async () => {
    await thread("The rate is fixed").getByRole("button", { name: "Dismiss" }).click();
    await thread("A free item").getByRole("button", { name: "Apply" }).click();
    await eventually(async () => assert.equal(await editor.page.locator(".review-widget").count(), 0));
    await editor.clickWord("TAX = ", "TAX");
    await editor.save();
    assert.match(editor.workspace.read("shop/money.py"), /\n {4}if amount < 0:\n {8}raise/);
  });

  it("opens the summary as Markdown", async () => {
    await editor.graph.frame.getByRole("link", { name: "Open as Markdown" }).click();
    await editor.page.locator(".view-line", { hasText: /##\sCallweave\sreview/ }).waitFor();
  });

  it("answers @callweave in the chat, with a citation that leads to the code", async () => {
    await editor.runCommand("Use the Test Model");
    await editor.page.locator(".interactive-input-part .monaco-editor").click();
    await editor.page.keyboard.insertText("@callweave Who calls with_tax?");
    await editor.page.keyboard.press("Enter");
    await editor.page
      .locator(".monaco-dialog-box", { hasText: "Your question" })
      .getByRole("button", { name: "Send" })
      .click();
    await editor.page.locator(".interactive-response", { hasText: "alone" }).getByText("cart.py").click();
    await editor.screenshot("chat");
    await editor.page.locator(".tab.active", { hasText: "cart.py" }).waitFor();
  });
});

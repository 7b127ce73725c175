import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { modelServer, type Turn } from "../../assistant/servers/model-server";
import { secureProxy } from "../../assistant/servers/secure-proxy";
import { answerWith, changedShop, FINDING } from "../../assistant/support";
import { SHOP } from "../../support/shop";
import { tempFolder } from "../../support/workspace";
import { useWindow } from "../support/editor-window";
import { eventually } from "../support/eventually";

describe("a review in the editor, with an endpoint behind the editor's proxy", () => {
  const turns: Turn[] = [{ text: answerWith(FINDING) }];
  const settings: Record<string, unknown> = { "comments.openView": "never" };
  const certificates = join(tempFolder(), "system.pem");
  let server: Awaited<ReturnType<typeof modelServer>>;
  let proxy: Awaited<ReturnType<typeof secureProxy>>;
  before(async () => {
    server = await modelServer(turns, { key: "right" });
    proxy = await secureProxy(server.url);
    writeFileSync(certificates, proxy.certificate);
    const model = { endpoint: proxy.endpoint, api: "anthropic", name: "scripted", rounds: 0, timeoutSeconds: 5 };
    for (const [name, value] of Object.entries(model)) settings[`callweave.model.${name}`] = value;
    Object.assign(settings, { "http.proxy": proxy.url, "http.systemCertificatesNode": true });
  });
  after(() => (server.close(), proxy.close()));
  const editor = useWindow({
    workspace() {
      const { workspace } = changedShop();
      workspace.write({ "shop/money.py": workspace.read("shop/money.py").replace("def announce", "def proclaim") });
      return workspace;
    },
    settings,
    prepare: ({ env }) => Object.assign(env, { CALLWEAVE_MODEL_API_KEY: "wrong", SSL_CERT_FILE: certificates }),
  });
  const thread = (text: string) => editor.page.locator(".review-widget", { hasText: text }).first();
  const inSummary = (text: string | RegExp) => editor.graph.frame.getByText(text).first().waitFor();

  it("names a wrong key at once, keeps the graph's findings, and goes on with the right key", async () => {
    await editor.runCommand("Callweave: Review My Changes");
    await editor.page.locator(".monaco-dialog-box").getByRole("button", { name: "Send" }).click();
    const failure = editor.notification(/answered 401.*Check the key/);
    await failure.waitFor();
    await editor.graph.frame.locator("blockquote", { hasText: "Check the key" }).waitFor();
    await thread("was renamed").waitFor();
    await editor.screenshot("review-wrong-key");
    await failure.getByRole("button", { name: "Set the Key" }).click();
    await editor.page.locator(".quick-input-box input[type=password]").fill("right");
    await editor.page.keyboard.press("Enter");
    await inSummary("Reviewed by the graph and scripted.");
    assert.deepEqual([server.faults, proxy.tunnels > 0], [[], true]);
  });

  it("shows the graph's findings while the endpoint is silent, and gives up after one timeout", async () => {
    turns[0] = () => {};
    server.requests.length = 0;
    await editor.runCommand("Callweave: Review My Changes");
    await eventually(async () => assert.equal(server.requests.length, 1));
    await thread("was renamed").waitFor();
    await editor.screenshot("review-waiting");
    await editor.notification("was silent for 5 s").waitFor();
    await editor.graph.frame.locator("blockquote", { hasText: "was silent" }).waitFor();
    await editor.screenshot("review-silent");
    assert.equal(server.requests.length, 1);
  });

  it("closes the summary and the threads when there is nothing left to review", async () => {
    const tabs = editor.page.locator(".tab", { hasText: "Callweave Review" });
    assert.equal(await tabs.count(), 1);
    editor.workspace.write({ "shop/money.py": SHOP["shop/money.py"] });
    await editor.runCommand("Callweave: Review My Changes");
    await editor.notification("Nothing has changed").waitFor();
    await eventually(async () =>
      assert.equal((await tabs.count()) + (await editor.page.locator(".review-widget").count()), 0),
    );
    await editor.screenshot("review-clean");
  });
});

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { resolveCliPathFromVSCodeExecutablePath } from "@vscode/test-electron";
import spawn from "cross-spawn";
import { _electron, type Locator, type Page } from "playwright-core";
import { assetPath } from "../../../src/platform/assets";
import type { Workspace } from "../../support/workspace";
import { installInCodeServer, startCodeServer } from "./code-server";
import { eventually, PATIENCE_MS } from "./eventually";
import { GraphPanel } from "./graph-panel";
import { copyOfProject, Profile } from "./profile";
import { rowsOf, SideBarView } from "./side-bar";

export interface WindowOptions {
  /** The default is a copy of the shop fixture. */
  workspace?: () => Workspace;
  /** Further roots, beside that one. The keys are their names. */
  otherRoots?: () => Record<string, Workspace>;
  trusted?: boolean;
  settings?: Record<string, unknown>;
  /** The .vsix files of further extensions. */
  extensions?: string[];
  /** Runs before the editor starts. */
  prepare?: (profile: Profile) => void;
}

const plainText = (text: string) => text.replace(/\s+/g, " ").trim();

/** A real window with the packaged extension installed, driven by mouse and keyboard. */
export class EditorWindow {
  page!: Page;
  workspace!: Workspace;
  profile!: Profile;
  close = async (): Promise<void> => {};

  async open({
    workspace = copyOfProject,
    otherRoots,
    trusted = true,
    settings,
    extensions = [],
    prepare,
  }: WindowOptions = {}): Promise<void> {
    const profile = (this.profile = new Profile(settings));
    const { root } = (this.workspace = workspace());
    const workspaceFile = otherRoots && join(profile.folder, "tests.code-workspace");
    if (workspaceFile) {
      const roots = Object.entries({ shop: this.workspace, ...otherRoots() });
      writeFileSync(
        workspaceFile,
        JSON.stringify({ folders: roots.map(([name, { root: path }]) => ({ name, path })) }),
      );
    }
    prepare?.(profile);
    const [packages, executablePath] = [
      [assetPath("callweave.vsix"), ...extensions],
      process.env.CALLWEAVE_TEST_VSCODE,
    ];
    if (executablePath) {
      const cli = resolveCliPathFromVSCodeExecutablePath(executablePath);
      for (const vsix of packages)
        assert.equal(spawn.sync(cli, [...profile.arguments, "--install-extension", vsix]).status, 0);
      const args = [
        workspaceFile ?? root,
        ...profile.arguments,
        "--no-sandbox",
        ...(trusted ? ["--disable-workspace-trust"] : []),
      ];
      const application = await _electron.launch({ executablePath, args, env: profile.env });
      this.close = () => application.close();
      this.page = await application.firstWindow();
    } else {
      installInCodeServer(profile, packages);
      const { url, page, close } = await startCodeServer(profile, trusted);
      [this.page, this.close] = [page, close];
      const query = new URLSearchParams([workspaceFile ? ["workspace", workspaceFile] : ["folder", root]]);
      await page.goto(`${url}?${query}`, { timeout: 2 * PATIENCE_MS });
    }
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.status.waitFor({ timeout: 2 * PATIENCE_MS });
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent("load"), this.runCommand("Developer: Reload Window")]);
    await this.status.waitFor({ timeout: 2 * PATIENCE_MS });
  }

  get status(): Locator {
    return this.page.locator('.statusbar-item[id*="callweave.status"]');
  }

  /** The webview that is in sight. */
  get graph(): GraphPanel {
    return new GraphPanel(this.page.frameLocator("iframe.webview.ready:visible").frameLocator("#active-frame"));
  }

  /** A view of Callweave's side bar, by its title. */
  view(title: string): SideBarView {
    return new SideBarView(this.page, title);
  }

  /** The rows of the open quick pick. */
  async choices(): Promise<string[]> {
    return rowsOf(this.page.locator(".quick-input-list"));
  }

  private get editor(): Locator {
    return this.page.locator(".editor-group-container").first();
  }

  private row(text: string): Locator {
    return this.page.locator(".quick-input-list .monaco-list-row:visible", { hasText: text }).first();
  }

  /** Chooses a row of the open quick pick, after typing `filter`. */
  async pick(row: string, filter?: string): Promise<void> {
    if (filter !== undefined) await this.page.locator(".quick-input-box input").fill(filter);
    await this.clickRow(row);
  }

  /** In one step, since a list reuses a row's element for another row when a later answer comes. */
  private async clickRow(text: string, timeout?: number): Promise<void> {
    await this.row(text).dispatchEvent("click", {}, { timeout });
  }

  /** Starts over when something takes the focus, which closes the palette. */
  async pickInPalette(row: string, filter: string): Promise<void> {
    await eventually(async () => {
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(filter, { timeout: 5000 });
      const closed = this.page.locator('.quick-input-widget[style*="display: none"]');
      await this.row(row).or(closed).first().waitFor({ state: "attached", timeout: 15_000 });
      assert.equal(await closed.count(), 0, "The palette was closed.");
      await this.clickRow(row, 5000);
    });
  }

  async runCommand(title: string): Promise<void> {
    await this.pickInPalette(title, `>${title}`);
  }

  async openFile(file: string): Promise<void> {
    const name = file.split("/").at(-1)!;
    // A trip through the palette takes a second or two, and with one group it changes nothing.
    const hasGroups = (await this.page.locator(".editor-group-container").count()) > 1;
    if (hasGroups) await this.runCommand("View: Focus First Editor Group");
    await eventually(async () => {
      await this.pickInPalette(name, file);
      await this.editor.locator(`.monaco-editor.focused[data-uri$="/${file}"]`).waitFor({ timeout: 20_000 });
    });
  }

  async goToLine(line: number, column = 1): Promise<void> {
    await this.pickInPalette(`line ${line}`, `:${line}:${column}`);
  }

  async save(): Promise<void> {
    await this.page.keyboard.press("ControlOrMeta+S");
    await this.editor.locator(".tab.active:not(.dirty)").waitFor();
  }

  /** The text of the lenses on screen, by the code on the line below them. */
  async lenses(): Promise<Record<string, string>> {
    const rows = await this.editor.evaluate((editor) =>
      [...editor.querySelectorAll<HTMLElement>(".codelens-decoration, .view-line")]
        .filter((row) => row.checkVisibility({ visibilityProperty: true }))
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((row) => ({ isLens: row.matches(".codelens-decoration"), text: row.textContent ?? "" })),
    );
    const pairs = rows.flatMap(({ isLens, text }, index) => (isLens ? [[rows[index + 1]?.text ?? "", text]] : []));
    return Object.fromEntries(pairs.map((pair) => pair.map(plainText)));
  }

  async expectLens(code: string, text: string): Promise<void> {
    await eventually(async () => assert.equal((await this.lenses())[code], text));
  }

  async clickLens(text: string): Promise<void> {
    await this.editor.locator(".codelens-decoration a", { hasText: text }).first().click();
  }

  /** Where a word is on screen, on the first line that holds `code`. */
  pointOf(code: string, word: string): Promise<{ x: number; y: number }> {
    const line = this.editor.locator(".view-line", { hasText: code }).first();
    return line.evaluate((element, wanted) => {
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (texts.nextNode() && !texts.currentNode.textContent!.includes(wanted));
      const range = document.createRange();
      range.setStart(texts.currentNode, texts.currentNode.textContent!.indexOf(wanted) + 1);
      const box = range.getBoundingClientRect();
      return { x: box.x, y: box.y + box.height / 2 };
    }, word);
  }

  /** The first lenses of a file move its lines, and close a menu that is open. */
  async waitForLenses(): Promise<void> {
    await this.editor.locator(".codelens-decoration a:visible").first().waitFor();
  }

  async clickWord(code: string, word: string): Promise<void> {
    await eventually(async () => {
      const { x, y } = await this.pointOf(code, word);
      await this.page.mouse.click(x, y);
      await this.expectUnmoved(code, word, y);
    });
  }

  /** Lenses that arrive meanwhile move the lines, and a click then meant another. */
  private async expectUnmoved(code: string, word: string, y: number): Promise<void> {
    assert.equal((await this.pointOf(code, word)).y, y);
  }

  /** Rests the mouse on a word until its hover holds `text`. */
  async hover(code: string, word: string, text: string): Promise<Locator> {
    const hover = this.page.locator(".monaco-hover:visible", { hasText: text });
    await eventually(async () => {
      const { x, y } = await this.pointOf(code, word);
      await this.page.mouse.move(20, 425);
      await this.page.mouse.move(x + 2, y, { steps: 2 });
      await hover.waitFor({ timeout: 5000 });
    });
    return hover;
  }

  /** Right-clicks a word, and chooses from Callweave's submenu. */
  async contextMenu(code: string, word: string, item: string): Promise<void> {
    await this.waitForLenses();
    await eventually(async () => {
      const { x, y } = await this.pointOf(code, word);
      await this.page.keyboard.press("Escape");
      await this.page.mouse.click(x, y, { button: "right" });
      await this.page.getByRole("menuitem", { name: "Callweave", exact: true }).hover({ timeout: 10_000 });
      await this.page.getByRole("menuitem", { name: item }).hover({ timeout: 10_000 });
      await this.expectUnmoved(code, word, y);
    });
    // A menu ignores clicks for a moment after it opens, but not keys.
    await this.page.keyboard.press("Enter");
  }

  /** The file and the line that the first editor's cursor is on. */
  async expectCursor(name: string, line: number): Promise<void> {
    await this.editor.locator(".tab.active", { hasText: name }).waitFor();
    await this.editor.locator(".active-line-number", { hasText: new RegExp(`^${line}$`) }).waitFor();
  }

  /** The rows of the Problems panel, which must be open. */
  async problems(): Promise<string[]> {
    return (await this.page.locator(".markers-panel .monaco-list-row").allTextContents()).map(plainText);
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator(".notifications-toasts .notification-list-item", { hasText: text });
  }

  /** All that Callweave has written to its log channel. */
  log(): string {
    return readdirSync(join(this.profile.userData, "logs"), { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith("Callweave.log"))
      .sort()
      .map((file) => readFileSync(join(this.profile.userData, "logs", file), "utf8"))
      .join("");
  }

  async setTheme(name: string): Promise<void> {
    await this.runCommand("Preferences: Color Theme");
    await this.pick(name, name);
    const mark = name.includes("High Contrast") ? "hc-black" : name.toLowerCase().replaceAll(" ", "_");
    await this.page.locator(`.monaco-workbench[class*="${mark}"]`).waitFor();
  }

  /** Does nothing unless the tests were started with --screenshots, or a folder is given. */
  async screenshot(name: string, folder = process.env.CALLWEAVE_TEST_SCREENSHOTS): Promise<void> {
    if (!folder) return;
    // Away from anything that would show a tooltip.
    if ((await this.page.locator(".monaco-editor .monaco-hover:visible").count()) === 0)
      await this.page.mouse.move(20, 425);
    await this.page.screenshot({ path: join(folder, `${name.replace(/\W+/g, "-")}.png`) });
  }
}

/** One window for the tests of the enclosing `describe`. A failure leaves a screenshot in test-results. */
export function useWindow(options?: WindowOptions): EditorWindow {
  const editor = new EditorWindow();
  before(() => editor.open(options));
  afterEach(async function () {
    // A test whose `beforeEach` failed has no state.
    if (!this.currentTest || this.currentTest.isPassed()) return;
    await editor.screenshot(this.currentTest.title, assetPath("test-results"));
    console.log(editor.log());
  });
  after(() => editor.close());
  return editor;
}

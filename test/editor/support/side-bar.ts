import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { eventually } from "./eventually";

/** The rows of a list or tree from top to bottom, as "label | description", indented by their depth. */
export function rowsOf(list: Locator): Promise<string[]> {
  return list.locator(".monaco-list-row").evaluateAll((rows) =>
    rows
      .sort((a, b) => Number(a.getAttribute("data-index")) - Number(b.getAttribute("data-index")))
      .map((row) => {
        const texts = [".label-name", ".label-description"].map((part) => row.querySelector(part)?.textContent?.trim());
        return "  ".repeat(Number(row.getAttribute("aria-level") ?? 1) - 1) + texts.filter(Boolean).join(" | ");
      }),
  );
}

/** One view of a side bar. */
export class SideBarView {
  readonly pane: Locator;

  constructor(page: Page, title: string) {
    const heading = page.locator(".pane-header h3.title", { hasText: new RegExp(`^${title}$`, "i") });
    this.pane = page.locator(".sidebar .pane", { has: heading });
  }

  async expectRows(expected: string[]): Promise<void> {
    await eventually(async () => assert.deepEqual(await rowsOf(this.pane), expected));
  }

  /** Waits for a row, a title or the words of an empty view. */
  async expectText(text: string | RegExp): Promise<void> {
    await this.pane.filter({ hasText: text }).waitFor();
  }

  row(text: string): Locator {
    return this.pane.locator(".monaco-list-row", { hasText: text }).first();
  }

  /** Opens or closes a row, or without one the view. */
  async toggle(row?: string): Promise<void> {
    await (row ? this.row(row).locator(".monaco-tl-twistie") : this.pane.locator("h3.title")).click();
  }

  /** Presses a button of the title bar. */
  async press(button: string): Promise<void> {
    await this.pane.locator(".pane-header").hover();
    await this.pane.locator(".pane-header").getByRole("button", { name: button }).click();
  }
}

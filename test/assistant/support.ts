import { TestRepository } from "../support/git";
import { SHOP } from "../support/shop";
import { Workspace } from "../support/workspace";

export const FINDING = {
  ...{ file: "shop/money.py", line: 12, severity: "warning", category: "bug", confidence: 8 },
  ...{ title: "A free item is refused", explanation: "Zero is a valid amount.", replacement: "    if amount < 0:" },
};

export const answerWith = (...findings: object[]) =>
  JSON.stringify({
    findings,
    walkthrough: [{ file: "shop/money.py", summary: "Refuses zero." }],
    praise: ["A small change."],
  });

/** The shop, with one line changed for the worse since its commit. */
export function changedShop(files: Record<string, string> = {}) {
  const workspace = new Workspace();
  const repository = new TestRepository(workspace.root);
  const base = repository.commit("Open the shop", { ...SHOP, "AGENTS.md": "Money is never a float.", ...files });
  workspace.write({ "shop/money.py": SHOP["shop/money.py"].replace("amount < 0", "amount <= 0") });
  return { workspace, repository, base };
}

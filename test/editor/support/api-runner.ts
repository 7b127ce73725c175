// Runs inside the extension host.
import { writeFileSync } from "node:fs";
import Mocha from "mocha";
import { PATIENCE_MS } from "./eventually";

export async function runSuite(loadTests: () => void): Promise<void> {
  const mocha = new Mocha({ timeout: 2.5 * PATIENCE_MS, grep: process.env.CALLWEAVE_TEST_GREP, color: false });
  mocha.suite.emit("pre-require", globalThis, "", mocha);
  loadTests();
  const stats = await new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
  });
  // An extension host that crashes still exits with 0, so only this file says that the tests passed.
  writeFileSync(process.env.CALLWEAVE_TEST_RESULT!, JSON.stringify(stats));
}

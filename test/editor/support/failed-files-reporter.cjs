// Mocha's usual report. A run that comes to its end also writes the file of each failure into CALLWEAVE_TEST_FAILED.
const { writeFileSync } = require("node:fs");
const { reporters } = require("mocha");

module.exports = class extends reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    const files = [];
    runner.on("fail", ({ file }) => files.push(String(file)));
    runner.on("end", () => writeFileSync(process.env.CALLWEAVE_TEST_FAILED, files.join("\n")));
  }
};

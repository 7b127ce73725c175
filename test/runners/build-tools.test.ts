import assert from "node:assert/strict";
import { relative } from "node:path";
import { buildsFor } from "../../src/runners/build-tools";
import { type Files, Workspace } from "../support/workspace";

const JAVA = "package a.b;\nclass CartTest { @Test void adds() {} }\n";

/** Of the commands for the files whose names hold `test`. */
async function commandsFor(files: Files) {
  const { project } = await new Workspace(files).open();
  const { commands, unplaced } = buildsFor(
    project,
    Object.keys(files).filter((path) => /test/i.test(path)),
    [],
  );
  return [
    ...commands.map(({ cwd, program, args }) => `${relative(project.root, cwd)}: ${program} ${args.join(" ")}`),
    ...unplaced,
  ];
}

describe("running test files with a build tool", () => {
  it("names Go's tests, but takes the whole package for the methods of a suite", async () => {
    const files = {
      "api/go.mod": "module m\n",
      "api/a/a_test.go": "package a\nfunc TestA(t *testing.T) {}\nfunc ExampleA() {}\n",
      "api/b/b_test.go": "package b\ntype S struct{}\nfunc (s *S) TestB() {}\n",
    };
    assert.deepEqual(await commandsFor(files), ["api: go test ./b", "api: go test ./a -run ^(TestA|ExampleA)$"]);
  });

  it("tells Cargo's unit tests from its integration tests", async () => {
    const test = "#[test]\nfn adds() {}\n";
    const files = { "Cargo.toml": "", "src/lib.rs": "", "src/cart/tests.rs": test, "tests/shop.rs": test };
    assert.deepEqual(await commandsFor(files), [
      ": cargo test --lib --bins -- cart::tests:: adds",
      ": cargo test --test shop",
    ]);
  });

  it("gives Maven the modules and classes, and leaves Failsafe's tests alone", async () => {
    const files = {
      "pom.xml": "",
      "core/pom.xml": "",
      "core/src/test/java/CartTest.java": JAVA,
      "core/src/test/java/CartIT.java": "",
    };
    assert.deepEqual(await commandsFor(files), [
      ": mvn test --projects core --also-make -Dtest=a.b.CartTest,a.b.CartTest$* -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false",
      "core/src/test/java/CartIT.java",
    ]);
  });

  it("gives Gradle the task of each set of tests", async () => {
    const files = {
      "settings.gradle": "",
      "src/test/java/CartTest.java": JAVA,
      "web/src/smokeTest/java/CartTest.java": JAVA,
    };
    assert.deepEqual(await commandsFor(files), [
      ": gradle :test --tests a.b.CartTest*",
      ": gradle --project-dir web smokeTest --tests a.b.CartTest*",
    ]);
  });
});

/** Small random files that share a few names, so that most of them reach into each other. */
import fc, { type Arbitrary } from "fast-check";
import * as limits from "../../src/resolve/limits";

type Pick = (choices: string) => string;
type Template = (pick: Pick) => string;

const FUNCTIONS = "f g h";
const CLASSES = "A B C";
const METHODS = "run stop";
const VARIABLES = "v w";
const NAMES = `${FUNCTIONS} ${CLASSES} ${VARIABLES}`;

/** A template filled in from a list of numbers, which shrinks well. */
function filled(templates: Template[]): Arbitrary<string> {
  const numbers = fc.array(fc.nat(59), { minLength: 12, maxLength: 12 });
  return fc.tuple(fc.constantFrom(...templates), numbers).map(([template, choices]) => {
    let next = 0;
    return template((words) => words.split(" ")[choices[next++ % choices.length]! % words.split(" ").length]!);
  });
}

const pythonModule = (p: Pick) => p("a b c pkg pkg.a pkg.b .a .b .");
const pythonValue = (p: Pick) =>
  p(`${NAMES} ${p(CLASSES)}() ${p(FUNCTIONS)}() ${p(FUNCTIONS)}(${p(NAMES)}) [${p(FUNCTIONS)}] m.${p(NAMES)}`);
const PYTHON: Template[] = [
  (p) => `from ${pythonModule(p)} import ${p(NAMES)}`,
  (p) => `from ${pythonModule(p)} import ${p(FUNCTIONS)}, ${p(CLASSES)}, ${p(VARIABLES)}`,
  (p) => `from ${pythonModule(p)} import *`,
  (p) => `from ${p("pkg .")} import ${p("a b")} as m`,
  (p) => `import ${p("a b c pkg pkg.a")} as m`,
  (p) => `__all__ = ["${p(NAMES)}", "${p(NAMES)}"]`,
  (p) => `def ${p(FUNCTIONS)}(x=None):\n    return ${pythonValue(p)}`,
  (p) => `def ${p(FUNCTIONS)}(x):\n    return ${p(`x x() x.${p(METHODS)}() x.held() ${p(FUNCTIONS)}(x)`)}`,
  (p) => `def ${p(FUNCTIONS)}(x: ${p(CLASSES)}) -> ${p(CLASSES)}:\n    x.${p(METHODS)}()`,
  (p) => `@${p(FUNCTIONS)}\ndef ${p(FUNCTIONS)}():\n    pass`,
  (p) => `class ${p(CLASSES)}:\n    def ${p(METHODS)}(self):\n        return self.${p(METHODS)}()`,
  (p) => `class ${p(CLASSES)}(${p(`${CLASSES} m.A`)}):\n    def ${p(METHODS)}(self):\n        super().${p(METHODS)}()`,
  (p) => `class ${p(CLASSES)}(${p(CLASSES)}, ${p(CLASSES)}):\n    pass`,
  (p) =>
    `class ${p(CLASSES)}:\n    def __init__(self, x):\n        self.held = x\n    def run(self):\n        self.held()`,
  (p) => `from typing import Protocol\nclass ${p(CLASSES)}(Protocol):\n    def ${p(METHODS)}(self): ...`,
  (p) => `${p(VARIABLES)} = ${pythonValue(p)}`,
  (p) => `${p(VARIABLES)}.${p(`held ${METHODS}`)} = ${p(FUNCTIONS)}`,
  (p) => `${p(VARIABLES)}.append(${p(NAMES)})`,
  (p) => `for item in ${p(VARIABLES)}:\n    item()`,
  (p) => `${p(NAMES)}(${pythonValue(p)})`,
  (p) => `import lib\nlib.use(${pythonValue(p)}, "${p(METHODS)}").${p(METHODS)}()`,
  (p) =>
    `import lib\nclass ${p(CLASSES)}(lib.Base):\n    def run(self): pass\n    def stop(self): ${p("pass super().stop()")}`,
  (p) => `def ${p(FUNCTIONS)}(x):\n    x.run()\n    x.stop()`,
  (p) => `${pythonValue(p)}.${p(`held ${METHODS}`)}()`,
  (p) => p("#\u00a0moved def\u00a0broken(:").replace("\u00a0", " "),
];

/** Each stands at a limit on inference, so that any other statement may cross it. */
const repeated = (p: Pick, limit: number, text: (index: number) => string, between = "\n") =>
  Array.from({ length: limit + Number(p("-1 0 0 1")) }, (_, index) => text(index)).join(between);
const heirs =
  (limit: number): Template =>
  (p) => {
    const [base, method, result] = [p(CLASSES), p(METHODS), p(`f A()`)];
    return repeated(p, limit, (n) => `class ${base}${n}(${base}):\n    def ${method}(self): return ${result}`);
  };
const AT_LIMITS: Template[] = [
  (p) => `${p(FUNCTIONS)}(${p(CLASSES)}())\n`.repeat(limits.MAX_CALLS_OF_A_NAME + Number(p("-1 0 1"))),
  (p) => `${p(VARIABLES)}.held = ${p(FUNCTIONS)}\n`.repeat(limits.MAX_STORES_OF_A_NAME + Number(p("-1 0 1"))),
  ...[limits.MAX_GUESSES, limits.MAX_METHODS_OF_A_NAME].map(
    (limit): Template =>
      (p) =>
        repeated(p, limit, (n) => `class K${n}:\n    def run(self): pass`),
  ),
  ...[limits.MAX_POSSIBLE_OVERRIDES, limits.MAX_OVERRIDES_FOLLOWED, limits.MAX_SUBCLASSES_ASKED].map(heirs),
  ...[limits.MAX_TARGETS, limits.MAX_VALUES].map(
    (limit): Template =>
      (p) =>
        `${p(VARIABLES)} = [${p(NAMES)}, ${repeated(p, limit - 1, (n) => `lambda: ${n}`, ", ")}]`,
  ),
];

const scriptModule = (p: Pick) => `"${p("./a ./b ./lib ./lib/a ../a @/a @/b shop ./c")}"`;
const scriptValue = (p: Pick) =>
  p(
    `${NAMES} new~${p(CLASSES)}() ${p(FUNCTIONS)}() ${p(FUNCTIONS)}(${p(NAMES)}) [${p(FUNCTIONS)}] m.${p(NAMES)} {run:${p(FUNCTIONS)}}`,
  ).replace("~", " ");
const TYPESCRIPT: Template[] = [
  (p) => `import { ${p(NAMES)} } from ${scriptModule(p)};`,
  (p) => `import { ${p(FUNCTIONS)}, ${p(CLASSES)}, ${p(VARIABLES)} } from ${scriptModule(p)};`,
  (p) => `import * as m from ${scriptModule(p)};`,
  (p) => `import ${p(NAMES)} from ${scriptModule(p)};`,
  (p) => `const { ${p(NAMES)} } = require(${scriptModule(p)});`,
  (p) => `export * from ${scriptModule(p)};`,
  (p) => `export { ${p(NAMES)} as ${p(NAMES)} } from ${scriptModule(p)};`,
  (p) => `export default ${p(NAMES)};`,
  (p) => `export function ${p(FUNCTIONS)}(x) { return ${scriptValue(p)}; }`,
  (p) => `export function ${p(FUNCTIONS)}(x) { return ${p(`x x() x.${p(METHODS)}() ${p(FUNCTIONS)}(x)`)}; }`,
  (p) => `export function ${p(FUNCTIONS)}(x: ${p(CLASSES)}): ${p(CLASSES)} { x.${p(METHODS)}(); }`,
  (p) => `function ${p(FUNCTIONS)}() {}`,
  (p) => `export class ${p(CLASSES)} { ${p(METHODS)}() { return this.${p(METHODS)}(); } }`,
  (p) => `export class ${p(CLASSES)} ${p("extends implements")} ${p(CLASSES)} { ${p(METHODS)}() { super.run(); } }`,
  (p) => `export class ${p(CLASSES)} { constructor(public held) {} run() { this.held(); } }`,
  (p) => `export interface ${p(CLASSES)} { ${p(METHODS)}(): void }`,
  (p) => `export type ${p(CLASSES)} = ${p(CLASSES)} | ${p(CLASSES)};`,
  (p) => `export const ${p(VARIABLES)} = ${scriptValue(p)};`,
  (p) => `export const ${p(VARIABLES)}: ${p(CLASSES)} = { ${p(METHODS)}() {} };`,
  (p) => `${p(VARIABLES)}.${p(`held ${METHODS}`)} = ${p(FUNCTIONS)};`,
  (p) => `${p(VARIABLES)}.push(${p(NAMES)});`,
  (p) => `${p(VARIABLES)}.forEach((item) => item());`,
  (p) => `${p(FUNCTIONS)}(${scriptValue(p)});`,
  (p) => `setTimeout(${scriptValue(p)}).${p(METHODS)}();`,
  (p) => `export class ${p(CLASSES)} extends Error { run() {} stop() {} }`,
  (p) => `(${scriptValue(p)}).${p(`held ${METHODS}`)}();`,
];

const IGNORE_FILES = {
  ".gitignore": ["a.*", "/b.*", "pkg/\nlib/", ""],
  ".callweave.toml": ['[project]\nexclude = ["**/b.*"]', "[limits]\nmax_file_bytes = 150", ""],
};

const csharpType = (p: Pick) => p(`${CLASSES} N.A M.B string`);
const csharpBody = (p: Pick) =>
  p(`x.${p(METHODS)}() ${p(METHODS)}() ${p(METHODS)}(x) x.${p(METHODS)}(x) ${p(CLASSES)}.run()`);
const csharpMethod = (p: Pick) =>
  `${p("virtual override static public")} ${csharpType(p)} ${p(METHODS)}(${csharpType(p)} x) => ${csharpBody(p)};`;
const CSHARP: Template[] = [
  (p) => `${p("using global_using").replace("_", " ")} ${p("N M")};`,
  (p) => `using static ${csharpType(p)};`,
  (p) => `partial class ${p(CLASSES)} { ${csharpMethod(p)} }`,
  (p) => `namespace ${p("N M")} { ${p("class interface")} ${p(CLASSES)} : ${csharpType(p)} { ${csharpMethod(p)} } }`,
  (p) => `namespace ${p("N M")} { partial class ${p(CLASSES)} { ${csharpMethod(p)} ${csharpMethod(p)} } }`,
  (p) => `static class E { static void ${p(METHODS)}(this ${csharpType(p)} x) => ${csharpBody(p)}; }`,
];

const rustPath = (p: Pick) => p("crate super self crate::a crate::b a b b::c");
const RUST: Template[] = [
  (p) => `mod ${p("a b c")};`,
  (p) => `pub use ${rustPath(p)}::${p(`* * ${FUNCTIONS} ${CLASSES}`)};`,
  (p) => `struct ${p(CLASSES)}(${p(CLASSES)});`,
  (p) => `trait ${p(CLASSES)} { fn run(&self); fn stop(&self) { self.run() } }`,
  (p) => `impl ${p(CLASSES)} { fn ${p(METHODS)}(&self) -> ${p(CLASSES)} { self.0.${p(METHODS)}() } }`,
  (p) => `impl ${p(CLASSES)} for ${p(`${CLASSES} str`)} { fn ${p(METHODS)}(&self) { ${p(FUNCTIONS)}() } }`,
  (p) =>
    `fn ${p(FUNCTIONS)}(x: ${p(`${CLASSES} str`)}) -> ${p(CLASSES)} { ${rustPath(p)}::${p(FUNCTIONS)}(x.${p(METHODS)}()).run() }`,
];

const CPP: Template[] = [
  (p) => `#define ${p("M N")}(x) ${p(`${FUNCTIONS} M N`)}(x)`,
  (p) =>
    `${p("static extern")} ${p(CLASSES)} ${p(FUNCTIONS)}(${p(CLASSES)} x) { return ${p(`${FUNCTIONS} M N`)}(x).${p(METHODS)}(); }`,
  (p) => `${p(CLASSES)} ${p(FUNCTIONS)}(${p(CLASSES)} x);`,
  (p) => `struct ${p(CLASSES)} : ${p(CLASSES)} { ${p("virtual inline")} void ${p(METHODS)}(); };`,
  (p) => `void ${p(CLASSES)}::${p(METHODS)}() { ${p(METHODS)}(); }`,
  (p) => `typedef ${p(CLASSES)} ${p(CLASSES)};`,
];

const RUBY: Template[] = [
  (p) => `class ${p(`${CLASSES} A::B`)} < ${p(CLASSES)}\ndef ${p(METHODS)} = ${p(`${METHODS} super @held.run f`)}\nend`,
  (p) => `class ${p(CLASSES)}\ninclude ${p(CLASSES)}\nalias stop run\ndef initialize(x) = @held = x\nend`,
  (p) => `def ${p(FUNCTIONS)}(x) = ${p(CLASSES)}.new(${p(`x ${p(CLASSES)}.new`)}).${p(METHODS)}`,
];

const goName = (p: Pick, names: string) => `${p("- - x. y.")}${p(names)}`.replace("-", "");
const GO: Template[] = [
  (p) => `import ${p("x y .")} "${p("m/x m/y n/x fmt")}"`,
  (p) => `type ${p(CLASSES)} struct { ${goName(p, CLASSES)}; held ${goName(p, CLASSES)} }`,
  (p) => `type ${p(CLASSES)} interface { ${p("Run Stop")}() }`,
  (p) => `func (s *${p(CLASSES)}) ${p("Run Stop")}() { s.${p("Run Stop held.Run")}() }`,
  (p) => `func ${p("F G")}(v ${goName(p, CLASSES)}) ${goName(p, CLASSES)} { ${goName(p, "F G")}(v).Run(); v.Stop() }`,
];

const jvmType = (p: Pick) => p(`${CLASSES} p.A q.B String`);
const jvmBody = (p: Pick) => p(`x.${p(METHODS)}(x) ${p(METHODS)}(x) ${p(METHODS)}(x).stop(x) ${p(CLASSES)}.run(x)`);
/** Each file is in one of three languages, so a statement is written in all three. */
const JVM: Template[] = [
  (p) => `package ${p("p q")};`,
  (p) => `import ${p("p q")}.${p(`* ${CLASSES}`)};`,
  (p) => {
    const [name, base, method, type, body] = [p(CLASSES), jvmType(p), p(METHODS), jvmType(p), jvmBody(p)];
    return [
      `${p("class interface")} ${name} extends ${base} { ${p("static public")} ${type} ${method}(${type} x) { return ${body}; } }`,
      `open class ${name} : ${base}() { open fun ${method}(x: ${type}): ${type} = ${body} }\nfun ${base}.stop(x: ${type}) = ${body}`,
      `${p("class trait object")} ${name} extends ${base} { def ${method}(x: ${type}): ${type} = ${body} }`,
    ].join("\f");
  },
];

export interface Family {
  paths: string[];
  statement: Arbitrary<string>;
  /** Where it is more than the statements, a line each. */
  textOf?(path: string, statements: string[]): string;
  /** Other files that bear on the graph, each with the texts that it may have. */
  settings: Record<string, string[]>;
}

export const FAMILIES: Record<string, Family> = {
  Python: {
    paths: ["a.py", "b.py", "c.py", "pkg/__init__.py", "pkg/a.py", "pkg/b.py", "src/c.py", "a/__init__.py"],
    statement: filled(PYTHON),
    settings: {
      ...IGNORE_FILES,
      "pyproject.toml": ["", '[tool.pytest.ini_options]\npythonpath = ["pkg"]'],
      "pkg/setup.cfg": [""],
      "src/requirements.txt": [""],
    },
  },
  "Python at the limits of inference": {
    paths: ["a.py", "b.py", "c.py"],
    statement: fc.oneof({ weight: 4, arbitrary: filled(PYTHON) }, { weight: 1, arbitrary: filled(AT_LIMITS) }),
    settings: { ".gitignore": ["", "c.py"] },
  },
  Go: {
    paths: ["a.go", "b.go", "x/a.go", "x/b.go", "y/a.go", "x/a_test.go"],
    statement: filled(GO),
    textOf: (path, statements) => [`package ${path.includes("/") ? path[0] : "m"}`, ...statements].join("\n"),
    settings: { "go.mod": ["module m", "module n"], "y/go.mod": ["module m/y", "module n/x"] },
  },
  "Java, Kotlin and Scala": {
    paths: ["p/A.java", "q/B.java", "C.java", "p/a.kt", "q/b.kt", "p/a.scala", "src/test/T.java"],
    statement: filled(JVM),
    textOf(path, statements) {
      const language = ["java", "kt", "scala"].indexOf(path.split(".").at(-1)!);
      return statements.map((statement) => statement.split("\f")[language] ?? statement).join("\n");
    },
    settings: { ".gitignore": ["", "q/"], "p/pom.xml": ["<project/>"], "q/build.gradle": [""] },
  },
  TypeScript: {
    paths: ["a.ts", "b.ts", "c.tsx", "lib/index.ts", "lib/a.ts", "lib/b.ts", "a/index.ts", "c.d.ts"],
    statement: filled(TYPESCRIPT),
    settings: {
      ...IGNORE_FILES,
      "tsconfig.json": [
        '{"compilerOptions":{"paths":{"@/*":["./*"]}}}',
        '{"compilerOptions":{"paths":{"@/*":["./lib/*"]}}}',
        '{"extends":"./tsconfig.base.json"}',
        "{ broken",
      ],
      "tsconfig.base.json": ['{"compilerOptions":{"baseUrl":"lib","paths":{"@/*":["*"],"shop":["b"]}}}', "{}"],
      "lib/package.json": ['{"name":"shop","main":"a.ts"}', '{"name":"shop"}', '{"name":"other"}'],
    },
  },
  "C#": {
    paths: ["a.cs", "b.cs", "x/c.cs", "y/A.cs", "test/t.cs"],
    statement: filled(CSHARP),
    settings: { ".gitignore": ["", "x/"], "x/x.csproj": [""], "y/y.csproj": [""] },
  },
  Rust: {
    paths: ["src/lib.rs", "src/a.rs", "src/b/mod.rs", "src/b/c.rs", "tests/t.rs"],
    statement: filled(RUST),
    settings: { "Cargo.toml": ['[package]\nname = "a"', '[package]\nname = "b"'] },
  },
  "C++": {
    paths: ["a.h", "b.h", "a.cc", "x/b.cc", "a_test.cc"],
    statement: filled(CPP),
    settings: { ".gitignore": ["", "x/"] },
  },
  Ruby: {
    paths: ["a.rb", "b.rb", "x/c.rb", "test/t.rb"],
    statement: filled(RUBY),
    settings: { ".gitignore": ["", "x/"] },
  },
};

import assert from "node:assert/strict";
import { expectBreaks } from "./expect-breaks";

describe("review of removed names", () => {
  it("finds each use of a renamed function, and names the new name", async () => {
    const [first] = await expectBreaks(
      {
        "shop/__init__.py": "",
        "shop/tax.py": "def rate(x):\n    return x\n\ndef total():\n    return rate(1)  # BREAKS\n",
        "shop/a.py": "from shop.tax import rate  # BREAKS\nrate(1)\n",
        "shop/b.py":
          "from . import tax\nimport shop.tax\ntax.rate(1)  # BREAKS\nf = shop.tax.rate  # BREAKS\ntax.total()\n",
        "shop/c.py": "from .tax import *\nrate(2)  # BREAKS\n",
        "shop/d.py": "try:\n    from .tax import rate  # MAYBE\nexcept ImportError:\n    pass\n",
      },
      { "shop/tax.py": ["def rate", "def levy"] },
    );
    assert.equal(first!.message, "`rate` was renamed to `levy`, but is still imported here.");
    assert.deepEqual(
      first!.evidence.map(({ file, line }) => `${file}:${line}`),
      ["shop/tax.py:1", "shop/tax.py:1"],
    );
  });

  it("accepts a move that leaves an import, a built-in that takes over, and a module's __getattr__", () =>
    expectBreaks(
      {
        "a.py": "def f():\n    pass\n\ndef callable(x):\n    pass\n\ncallable(f)\n",
        "lazy.py": "def g():\n    pass\n",
        "user.py": "import a, lazy\nfrom a import f\nfrom lazy import g\na.f()\nlazy.g()\n",
      },
      {
        "a.py": ["def f():\n    pass\n\ndef callable(x):\n    pass\n", "from b import f\n"],
        "b.py": ["", "def f():\n    pass\n"],
        "lazy.py": ["def g():", "def __getattr__(name):"],
      },
    ));

  it("finds a deleted module, a removed import and a lost re-export", () =>
    expectBreaks(
      {
        "util.py": "def f():\n    pass\n",
        "p/__init__.py": "from .core import run\n",
        "p/core.py": "import os\ndef run():\n    return os.getcwd()  # BREAKS\n",
        "main.py": "import p\nfrom util import f  # BREAKS\np.run()  # BREAKS\n",
      },
      { "util.py": null, "p/core.py": ["import os\n", ""], "p/__init__.py": ["from .core import run\n", "\n"] },
    ));

  it("finds a removed class among bases and annotations", () =>
    expectBreaks(
      { "a.py": "class Old:\n    pass\nclass B(Old):  # BREAKS\n    pass\ndef f(x: Old):  # BREAKS\n    pass\n" },
      { "a.py": ["class Old:\n    pass\n", ""] },
    ));

  it("finds a removed method through self, super, an instance and an annotation", () =>
    expectBreaks(
      {
        "cart.py":
          "class Cart:\n    def total(self):\n        return 1\n    def show(self):\n        return self.total()  # BREAKS\n",
        "use.py":
          "from cart import Cart\nclass Big(Cart):\n    def more(self):\n        return super().total()  # BREAKS\n" +
          "def f(cart: Cart, other):\n    other.total()\n    return cart.total()  # BREAKS\nCart().total()  # BREAKS\n",
      },
      { "cart.py": ["    def total(self):\n        return 1\n", ""] },
    ));

  it("accepts a method that moves to a base, becomes a field, or loses its receiver", async () => {
    const source = "class A:\n    x = 1\nclass B(A):\n    def m(self):\n        pass\n    y = 2\nb = B()\nb.m()\n";
    const method = "    def m(self):\n        pass\n";
    await expectBreaks({ "a.py": source }, { "a.py": [`class B(A):\n${method}`, `${method}class B(A):\n`] });
    await expectBreaks({ "a.py": source }, { "a.py": [method, "    def __init__(self, m):\n        self.m = m\n"] });
    await expectBreaks({ "a.py": source }, { "a.py": [`${method}    y = 2\nb = B()`, "    y = 2\nb = eval('c')"] });
  });

  it("doubts where a base class is outside the project", () =>
    expectBreaks(
      { "a.py": "import lib\nclass A(lib.Base):\n    def m(self):\n        pass\n    y = 1\nA().m()  # MAYBE\n" },
      { "a.py": ["    def m(self):\n        pass\n", ""] },
    ));

  it("finds removed exports and methods in TypeScript", () =>
    expectBreaks(
      {
        "a.ts":
          "export function f() {}\nexport class C {\n  m() {}\n  n() {\n    this.m(); // BREAKS\n    f(); // BREAKS\n  }\n}\n",
        "b.ts":
          'import { f } from "./a"; // BREAKS\nimport * as a from "./a";\na.f(); // BREAKS\nnew a.C().m(); // BREAKS\nf();\n',
      },
      { "a.ts": ["export function f() {}\nexport class C {\n  m() {}\n", "export class C {\n"] },
    ));
});

describe("review of changed signatures", () => {
  it("checks positions, names and defaults, and trusts a spread", async () => {
    const found = await expectBreaks(
      {
        "a.py": "def f(a, b=1, c=2):\n    pass\n",
        "b.py":
          "from functools import partial\nfrom a import f as g\ng(1)  # BREAKS\ng(1, 2)\ng(1, 2, 3)  # BREAKS\n" +
          "g(1, b=2)\ng(a=1, b=2)  # BREAKS\ng(1, 2, c=3)  # BREAKS\ng(*[1, 2])\nh = partial(g, 1)\nh(2)\n" +
          "with pytest.raises(TypeError):\n    g(1)  # MAYBE\n",
      },
      { "a.py": ["a, b=1, c=2", "a, /, b"] },
    );
    assert.equal(found[0]!.message, "This call no longer fits `f`: nothing is given for `b`.");
  });

  it("warns of a function in a table that no longer fits, while the others do", () =>
    expectBreaks(
      {
        "a.py": "def f(a):\n    pass\ndef g(b):\n    pass\nSTEPS = [f, g]\n",
        "b.py": "from a import STEPS\nfor step in STEPS:\n    step(1)  # MAYBE\n",
      },
      { "a.py": ["f(a)", "f(a, more)"] },
    ));

  it("checks constructors, generated ones too, and an explicit receiver", () =>
    expectBreaks(
      {
        "a.py":
          "class A:\n    def __init__(self, x):\n        pass\nclass B(A):\n    def __init__(self):\n" +
          "        super().__init__(1)  # BREAKS\n        A.__init__(self, 1)  # BREAKS\nA(1)  # BREAKS\nB()\n",
        "d.py": "from dataclasses import dataclass\n@dataclass\nclass P:\n    x: int\nP(1)  # BREAKS\n",
      },
      { "a.py": ["(self, x)", "(self, x, y)"], "d.py": ["x: int\n", "x: int\n    y: int\n    z: int = 0\n"] },
    ));

  it("finds overrides and dispatched calls that were left behind", async () => {
    const source = (call: string, override: string) =>
      `class A:\n    def m(self, x):\n        pass\n    def run(self):\n        self.m(1)${call}\n` +
      `class B(A):\n    def m(self, x):${override}\n        pass\nclass C(A):\n    def m(self, *args, **more):\n        pass\n`;
    await expectBreaks({ "a.py": source("  # BREAKS", "  # BREAKS") }, { "a.py": ["(self, x)", "(self, x, y)"] });
    await expectBreaks({ "a.py": source("", "  # MAYBE") }, { "a.py": ["(self, x)", "(self, x, y=0)"] });
    const edit = "(self, x):\n        pass\n    def run(self):\n        self.m(1";
    await expectBreaks({ "a.py": source("", "  # BREAKS") }, { "a.py": [edit, `${edit.replace("x", "x, y=0")}, y=2`] });
  });

  it("doubts a decorated function", () =>
    expectBreaks(
      { "a.py": "import lib\n@lib.inject\ndef f():\n    pass\nf()  # MAYBE\n" },
      { "a.py": ["def f()", "def f(context)"] },
    ));

  it("proves in TypeScript, with overloads, and only warns in JavaScript", () =>
    expectBreaks(
      {
        "a.ts":
          "export function f(a: number) {}\nexport function g(): void;\nexport function g(a?: number) {}\n" +
          "export class C {\n  constructor() {}\n}\nf(1); // BREAKS\ng();\n",
        "c.ts": "export class C {\n  constructor() {}\n}\nnew C(); // BREAKS\n",
        "b.js": 'import { f } from "./a";\nf(1); // MAYBE\n',
      },
      {
        "a.ts": [
          "a: number) {}\nexport function g(): void;",
          "a: number, b: string) {}\nexport function g(a: 1): void;\nexport function g(): void;",
        ],
        "c.ts": ["constructor()", "constructor(size: number)"],
      },
    ));
});

describe("review of the architecture", () => {
  it("reports a new cycle at the import that closes it, and no old one", async () => {
    const [cycle] = await expectBreaks(
      { "a.py": "import b\n", "b.py": "import c\n", "c.py": "x = 1\n", "d.py": "import e\n", "e.py": "import d\n" },
      { "c.py": ["x = 1", "import a  # BREAKS"], "d.py": ["import e\n", "import os\nimport e\n"] },
    );
    assert.equal(cycle!.message, "This closes a new import cycle: `c.py → a.py → b.py → c.py`.");
  });

  it("takes a sibling that is imported from its package for no cycle, however the package passes it on", async () => {
    const files = {
      "views/__init__.py": "from .pages import *\nfrom .feeds import *\nimport views.turbo as turbo\nLIMIT = 3\n",
      "views/pages.py": "from views import access\n",
      "views/feeds.py": "x = 1\n",
      "views/access.py": "",
      "views/turbo.py": "",
    };
    await expectBreaks(files, { "views/feeds.py": ["x = 1", "from views import access, turbo"] });
    await expectBreaks(files, { "views/feeds.py": ["x = 1", "from views import LIMIT  # BREAKS"] });
  });

  it("reports a new layering violation, and no old one", () =>
    expectBreaks(
      {
        ".callweave.toml":
          '[checks.layering]\nlayers = [{ name = "top", patterns = ["top.py"] }, { name = "low", patterns = ["low*.py"] }]\n',
        "top.py": "def f():\n    pass\n",
        "low.py": "x = 1\n",
        "low_old.py": "import top\ndef g():\n    top.f()\n",
      },
      { "low.py": ["x = 1", "import top  # BREAKS"], "low_old.py": ["def g", "def h"] },
    ));
});

describe("review past what only looks like a doubt", () => {
  it("sees through decorators that hand arguments on, and not through those that add one", () =>
    expectBreaks(
      {
        "deco.py":
          "def same(f):\n    return f\n\ndef logged(f):\n    def wrapper(self, *args, **kwargs):\n        return f(self, *args, **kwargs)\n    return wrapper\n\n" +
          "def injects(f):\n    def wrapper(*args):\n        return f(1, *args)\n    return wrapper\n",
        "a.py":
          "from deco import same, logged, injects\n@same\n@logged\ndef f(x): pass\n@injects\ndef g(x): pass\nf(1)  # BREAKS\ng(1)  # MAYBE\n",
      },
      { "a.py": ["f(x): pass\n@injects\ndef g(x)", "f(x, y): pass\n@injects\ndef g(x, y)"] },
    ));

  it("knows which names a module's __getattr__ answers", () =>
    expectBreaks(
      {
        "a.py":
          'class Old: pass\nclass Gone: pass\ndef __getattr__(name):\n    if name == "Old":\n        return 1\n    raise AttributeError(name)\n',
        "b.py": "import a\nfrom a import Old\nfrom a import Gone  # BREAKS\na.Gone()  # BREAKS\n",
      },
      { "a.py": ["class Old: pass\nclass Gone: pass\n", ""] },
    ));

  it("is not put off by a probe for another name, a wrapping assignment, or one subclass that has the member", () =>
    expectBreaks(
      {
        "a.py":
          "class A:\n    def run(self): pass\n    def go(self, x):\n        if hasattr(x, 'read'):\n            self.run()  # BREAKS\n" +
          "class B(A):\n    def run(self): pass\nclass C(A): pass\n",
        "b.py": "from a import C\nc = C()\nc.run = print(c.run)  # MAYBE\n",
      },
      { "a.py": ["    def run(self): pass\n", ""] },
    ));

  it("takes a typeof that asks for a string as a probe for that value alone", () =>
    expectBreaks(
      {
        "a.ts": `function isFile(body: unknown) { return !body; }
function fallback() {}
const VERSION = "1";
export const isRaw = (body: unknown) => typeof body === "string" || isFile(body); // BREAKS
export const run = () => typeof fallback === "function" && fallback(); // MAYBE
export const version = () => typeof VERSION === "string" && VERSION.trim(); // MAYBE`,
      },
      {
        "a.ts": [
          'function isFile(body: unknown) { return !body; }\nfunction fallback() {}\nconst VERSION = "1";\n',
          "",
        ],
      },
    ));

  it("finds a class that lost what its base or interface demands", () =>
    expectBreaks(
      {
        "a.py":
          "import abc\nclass Base(abc.ABC):\n    @abc.abstractmethod\n    def load(self): pass\n    def hook(self): pass\n" +
          "class A(Base):  # BREAKS\n    x = 1\n    def load(self): return 1\n    def hook(self): return 2\n",
        "a.ts":
          "interface I { a(): void; b?(): void }\nexport class A implements I { // BREAKS\n  a() {}\n  b() {}\n}\n",
      },
      {
        "a.py": ["    def load(self): return 1\n    def hook(self): return 2\n", ""],
        "a.ts": ["  a() {}\n  b() {}\n", ""],
      },
    ));

  it("warns of calls through a table, and of an override of a library's method", () =>
    expectBreaks(
      {
        "a.py":
          "import lib\ndef f(x): pass\nclass A(lib.Base):\n    def convert(self, x):  # MAYBE\n        return super().convert(x)\n" +
          "TABLE = {'f': f}\ndef run(key):\n    TABLE[key](1)  # MAYBE\n",
      },
      {
        "a.py": [
          "f(x): pass\nclass A(lib.Base):\n    def convert(self, x)",
          "f(x, y): pass\nclass A(lib.Base):\n    def convert(self, x, y)",
        ],
      },
    ));
});

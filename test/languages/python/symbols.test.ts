import assert from "node:assert/strict";
import { factsOf, symbolsOf } from "./facts";

const mapValues = (record, pick) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, pick(value)]));

describe("Python symbols", () => {
  it("shows definitions and the variables of modules and classes, but no locals, fields or lambdas", async () => {
    const symbols = await symbolsOf([
      "LIMIT = 1",
      "LIMIT = 2",
      "first, second = (lambda: 1), 2",
      "class Cart:",
      "    size: int",
      "    class Meta: pass",
      "    async def total(self):",
      "        self.field = local = 1",
      "        def inner(): pass",
    ]);
    assert.deepEqual(
      mapValues(symbols, (symbol) => symbol.kind),
      {
        "": "module",
        LIMIT: "variable",
        first: "variable",
        second: "variable",
        Cart: "class",
        "Cart.size": "variable",
        "Cart.Meta": "class",
        "Cart.total": "method",
        "Cart.total.inner": "function",
      },
    );
  });

  it("tells accessors apart by role and other namesakes by order", async () => {
    const symbols = await symbolsOf([
      "class A:",
      "    @property",
      "    def x(self): pass",
      "    @x.setter",
      "    def x(self, value): pass",
      "    @x.deleter",
      "    def x(self): pass",
      "if WINDOWS:",
      "    def f(): pass",
      "else:",
      "    def f(): pass",
    ]);
    assert.deepEqual(Object.keys(symbols), ["", "A", "A.x", "A.x#setter", "A.x#deleter", "f", "f#2"]);
  });

  it("makes one symbol of a function and its overloads", async () => {
    const symbols = await symbolsOf([
      "import typing as t",
      "@t.overload",
      "def f(a: int) -> int: ...",
      "@t.overload",
      "def f(a: str) -> str: ...",
      "def f(a):",
      "    return a",
      "class P(t.Protocol):",
      "    @t.overload",
      "    def g(self): ...",
      "    @t.overload",
      "    def g(self, a): ...",
    ]);
    assert.deepEqual(Object.keys(symbols), ["", "f", "P", "P.g"]);
    const { startLine, line, endLine, signature } = symbols.f;
    assert.deepEqual([startLine, line, endLine, signature], [2, 6, 7, "def f(a)"]);
  });

  it("puts signatures on one line, without comments", async () => {
    const symbols = await symbolsOf([
      "async def f(  # why",
      "    a: int = 1,  # first",
      "    *, b='#',",
      ") -> list[int]:  # type: ignore",
      "    pass",
      "class C(Base, metaclass=M): pass",
      "SHORT: int = 3",
      "LONG = [",
      "    1,",
      "]",
    ]);
    assert.deepEqual(
      mapValues(symbols, (symbol) => symbol.signature),
      {
        "": undefined,
        f: "async def f(a: int = 1, *, b='#') -> list[int]",
        C: "class C(Base, metaclass=M)",
        SHORT: "SHORT: int = 3",
        LONG: "LONG = …",
      },
    );
  });

  it("cleans docstrings", async () => {
    const symbols = await symbolsOf([
      "# A comment.",
      '"""The module."""',
      "def f():",
      '    """First.',
      "",
      "    Second \\u00e9:",
      "        indented",
      '    """',
      "def raw():",
      '    r"a\\n" "b"',
      "def none():",
      '    f"{x}"',
      "X = 1",
      '"""Of X."""',
    ]);
    assert.deepEqual(
      mapValues(symbols, (symbol) => symbol.doc),
      {
        "": "The module.",
        f: "First.\n\nSecond é:\n    indented",
        raw: "a\\nb",
        none: undefined,
        X: "Of X.",
      },
    );
  });

  it("marks the functions that pytest or unittest would collect", async () => {
    const source = [
      "import pytest",
      "def test_a():",
      "    def test_inner(): pass",
      "@pytest.fixture",
      "def test_client(): pass",
      "class TestB:",
      "    def test_b(self): pass",
      "    def helper(self): pass",
    ];
    const tests = async (path) =>
      Object.values(await symbolsOf(source, path))
        .filter((s) => s.isTest)
        .map((s) => s.qualifiedName);
    assert.deepEqual(await tests("tests/test_x.py"), ["test_a", "TestB.test_b"]);
    assert.deepEqual(await tests("shop/contest.py"), []);
  });

  for (const [complexity, ...body] of [
    [1, "with a as b: pass"],
    [3, "if a: pass", "elif b: pass", "else: pass"],
    [4, "return a and b and c or d"],
    [2, "return a if b else c"],
    [4, "for a in b: pass", "else: pass", "while c: pass"],
    [4, "try: pass", "except A: pass", "except B: pass", "else: pass", "finally: pass"],
    [4, "return [a for a in b if a for c in a]"],
    [2, "assert a and b"],
    [3, "match a:", "  case 1: pass", "  case None: pass", "  case _: pass"],
    [2, "return lambda: a or b"],
    [1, "@wrap(a or b)", "def inner(c=a or b):", "  if c: pass"],
  ] as [number, ...string[]][]) {
    it(`gives complexity ${complexity} to: ${body.join(" ")}`, async () => {
      const { f } = await symbolsOf(["def f():", ...body.map((line) => `    ${line}`)]);
      assert.equal(f.complexity, complexity);
    });
  }

  it("hashes a symbol's own code, whatever its layout", async () => {
    const before = await symbolsOf(["class A:", "  def f(self): return g('x', 1)", "  def h(self): return 1"]);
    const after = await symbolsOf([
      "",
      "class A:",
      "    def f(self):  # note",
      "        return g(",
      '            "x", 1,',
      "        )",
      "    def h(self): return 2",
    ]);
    assert.deepEqual(
      Object.keys(before).filter((name) => before[name].hash !== after[name].hash),
      ["A.h"],
    );
  });
});

describe("Python imports", () => {
  it("tells type-only and deferred imports from the rest", async () => {
    const { imports } = await factsOf([
      "import importlib, a.b as c",
      "from typing import TYPE_CHECKING",
      "if TYPE_CHECKING:",
      "    from ..d import E as F",
      "else:",
      "    from . import *",
      "def f():",
      "    import g",
      "    importlib.import_module('..h', package='i.j')",
    ]);
    assert.deepEqual(
      imports.map(({ specifier, name, alias, typeOnly, deferred }) =>
        [specifier, name, alias && `as ${alias}`, typeOnly && "(type)", deferred && "(deferred)"]
          .filter(Boolean)
          .join(" "),
      ),
      ["importlib", "a.b as c", "typing TYPE_CHECKING", "..d E as F (type)", ". *", "g (deferred)", "i.h (deferred)"],
    );
  });

  it("follows __all__ only while it is literal", async () => {
    const publicNames = async (...lines) => (await factsOf(lines)).publicNames;
    assert.deepEqual(await publicNames("__all__ = ['a']", "__all__ += ('b',)", "__all__.append('c')"), ["a", "b", "c"]);
    assert.equal(await publicNames("__all__ = ['a']", "__all__ += other.__all__", "__all__ += ['b']"), undefined);
  });
});

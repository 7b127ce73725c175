import assert from "node:assert/strict";
import fc from "fast-check";
import { extractFacts, extractorFor } from "../../src/languages/extract-facts";
import { languageOf } from "../../src/languages/registry";
import { resolveFiles } from "../support/resolve-files";

/** Each has a documented `pay` with two decisions, and one test. */
const FILES: Record<string, [source: string, id: string, signature: string, test: string]> = {
  "a_test.go": [
    "package a\n// Pays.\nfunc (c *Cart) pay(n int) { if n > 0 && ok {} }\nfunc TestPay(t *testing.T) {}",
    "Cart.pay",
    "func (c *Cart) pay(n int)",
    "TestPay",
  ],
  "test/A.java": [
    "class Cart {\n/** Pays. */\n@Override void pay(int n) { if (n > 0 && ok) {} }\n@Test void pays() {} }",
    "Cart.pay",
    "void pay(int n)",
    "Cart.pays",
  ],
  "tests/a.rs": [
    "impl Cart {\n/// Pays.\n#[inline]\nfn pay(&self) { if a && b {} } }\n#[test]\nfn pays() {}",
    "Cart.pay",
    "fn pay(&self)",
    "pays",
  ],
  "a_test.c": ["/* Pays. */\nvoid pay(int n) { if (n && ok) {} }\n", "pay", "void pay(int n)", ""],
  "a_test.cc": [
    "// Pays.\nvoid Cart::pay(int n) { if (n && ok) {} }\nTEST(Cart, Pays) {}",
    "Cart.pay",
    "void Cart::pay(int n)",
    "Cart.Pays",
  ],
  "CartTests.cs": [
    "class Cart {\n/// <summary>Pays.</summary>\nvoid pay(int n) { if (a && b) {} }\n[Fact] void Pays() {} }",
    "Cart.pay",
    "void pay(int n)",
    "Cart.Pays",
  ],
  "a_spec.rb": [
    "class Cart\n# Pays.\ndef pay(n)\nf if a && b\nend\nend\nit 'pays' do\nend",
    "Cart.pay",
    "def pay(n)",
    "pays",
  ],
  "CartTest.php": [
    "<?php class Cart {\n/** Pays. */\nfunction pay($n) { if ($a && $b) {} }\nfunction testPay() {} }",
    "Cart.pay",
    "function pay($n)",
    "Cart.testPay",
  ],
  "CartTest.kt": [
    "class Cart {\n/** Pays. */\nfun pay(n: Int) { if (a && b) f() }\n@Test fun `it pays`() {}\n}\n",
    "Cart.pay",
    "fun pay(n: Int)",
    "Cart.it pays",
  ],
  "CartSuite.scala": [
    'class Cart {\n/** Pays. */\ndef pay(n: Int) = if (a && b) f()\ntest("pays") { }\n}',
    "Cart.pay",
    "def pay(n: Int)",
    "Cart.pays",
  ],
  "CartTests.swift": [
    "class Cart {\n/// Pays.\nfunc pay(n: Int) { if a && b { } }\nfunc testPay() {}\n}",
    "Cart.pay",
    "func pay(n: Int)",
    "Cart.testPay",
  ],
  "ASpec.hs": [
    "x = 1\n-- | Pays.\npay :: Int -> Int\npay 0 = 0\npay n = if a then 1 else 2\nprop_pays = True\n",
    "pay",
    "pay :: Int -> Int",
    "prop_pays",
  ],
  "a_spec.lua": [
    "local Cart = {}\n--- Pays.\nfunction Cart:pay(n) if a and b then end end\nit('pays', function() end)",
    "Cart.pay",
    "function Cart:pay(n)",
    "pays",
  ],
  "a_test.dart": [
    "class Cart {\n/// Pays.\nvoid pay(int n) { if (a && b) {} }\n}\nvoid main() { test('pays', () {}); }",
    "Cart.pay",
    "void pay(int n)",
    "main.pays",
  ],
};

const DEPTH = 10_000;
/** Scala's grammar takes quadratic time over a run of calls, so those are shorter, though still past every limit. */
const DEEP = [
  `${"f(\n".repeat(DEPTH)}1${")".repeat(DEPTH)}`,
  `a${".f()".repeat(DEPTH / 10)}`,
  `a${".b".repeat(DEPTH)}`,
  `a${" + f()".repeat(DEPTH / 10)}`,
];

describe("the symbols of a file", () => {
  for (const [path, [source, id, signature, test]] of Object.entries(FILES)) {
    const language = languageOf(path)!;

    it(`have a signature, a doc, a complexity and their tests in ${language.id}`, async () => {
      const { declarations, errorLine } = await extractFacts(path, source);
      const symbols = declarations.flatMap(({ symbol }) => symbol ?? []);
      const pay = symbols.find(({ qualifiedName }) => qualifiedName === id);
      assert.deepEqual([errorLine, pay?.signature, pay?.doc, pay?.complexity], [undefined, signature, "Pays.", 3]);
      assert.equal(
        symbols
          .filter(({ isTest }) => isTest)
          .map(({ qualifiedName }) => qualifiedName)
          .join(),
        test,
      );
      assert.ok(language.isTestFile(path));
    });

    it(`survive damage in ${language.id}`, async () => {
      const extract = await extractorFor(path);
      const damaged = fc.tuple(fc.nat(source.length), fc.nat(12), fc.constantFrom("", "(", "}", ".", "\n", "=", ":"));
      const keepsItsModule = ([at, gap, junk]: [number, number, string]) =>
        extract(source.slice(0, at) + junk + source.slice(at + gap)).declarations[0]!.symbol?.kind === "module";
      fc.assert(fc.property(damaged, keepsItsModule), { seed: 1, numRuns: 60 });
    });

    it(`survive 10,000 levels of nesting in ${language.id}`, async () => {
      for (const deep of DEEP) {
        const resolved = await resolveFiles({
          [path]: source.replace(/\bok\b|(?<=&& |and )\$?b\b|(?<=if )a(?= then)/, deep),
        });
        assert.ok(resolved.has(path));
      }
    });
  }
});

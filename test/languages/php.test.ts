import { expectCalls } from "../support/expect-calls";
import { describeScenarios } from "./scenarios";

const shop = {
  "src/S.php": `
    <?php namespace App\\Shop;
    class Cart { function pay() {} function total() {} static function make(): static {} }
    class Gift extends Cart { function pay() {} }
    class Bill { function total() {} }`,
};
const using = (code: string) => ({
  ...shop,
  "a.php": `<?php namespace App;\nuse App\\Shop\\{Cart, Gift, Bill};\n${code}`,
});

describeScenarios("PHP", {
  sameFile: using("function f() { g(); } // -> g\nfunction g() {}"),
  acrossFiles: using("Shop\\Cart::make(); // -> src/S.php::Cart.make"),
  aliasedImport: using("use App\\Shop\\Cart as C;\nC::make(); // -> src/S.php::Cart.make"),
  constructed: using("$c = new Cart();\n$c->pay(); // -> src/S.php::Cart.pay"),
  declared: using(
    "class A { function __construct(private Cart $c) {}\nfunction f() { $this->c->total(); } } // -> src/S.php::Cart.total",
  ),
  returned: using("Cart::make()\n->total(); // -> src/S.php::Cart.total"),
  inherited: using("function f(?Gift $g) { $g?->total(); } // -> src/S.php::Cart.total"),
  override: using("function f(Cart $c) { $c->pay(); } // -> ?src/S.php::Cart.pay, ?src/S.php::Gift.pay"),
  sameName: using("function f(Bill $b) { $b->total(); } // -> src/S.php::Bill.total"),
  shadowing: using("function g() {}\nfunction f($g) { $g(); } // -> unresolved"),
  library: using("function f(\\DateTime $d) { $d->total(); } // -> external"),
  syntaxError: using("function g() {}\nfunction broken() { $x = = ; }\nfunction f() { g(); } // -> g"),
});

describe("PHP", () => {
  it("follows traits and the types in doc comments", () =>
    expectCalls(
      using(`trait Loud { function shout() {} }
        class A {
          use Loud;
          /** @param Bill[] $all */
          function f(array $all) {
            $this->shout(); // -> Loud.shout
            foreach ($all as $bill) $bill->total(); // -> src/S.php::Bill.total
          }
          /** @param Bill $bill */
          function g(\\Stringable $bill) {
            $bill->total(); // -> ?src/S.php::Bill.total
          }
        }`),
    ));
});

describe("PHP with composer.json", () => {
  const cart = "<?php namespace App\\Shop;\nclass Cart { function pay() {} }";
  const paying = (file: string) => `<?php use App\\Shop\\Cart;\n$c = new Cart();\n$c->pay(); // -> ${file}::Cart.pay`;
  const composer = (autoload: object) => ({
    "composer.json": JSON.stringify({ autoload, "autoload-dev": { "psr-4": { "Tests\\": "tests/" } } }),
  });

  for (const [file, autoload] of Object.entries({
    "app/Shop/Cart.php": { "psr-4": { "App\\": ["other/", "./app/"] } },
    "lib/App/Shop/Cart.php": { "psr-0": { App: "lib" } },
    "addons/a/lib/all.php": { classmap: ["addons/*/lib/", "tests"], "exclude-from-classmap": ["/tests/stubs/"] },
    "all.php": { files: ["all.php"] },
  }))
    it(`takes the class that ${Object.keys(autoload)[0]} loads, and no stub of it`, () =>
      expectCalls({
        ...composer(autoload),
        [file]: cart,
        "_ide_helper.php": cart,
        "tests/stubs/Cart.php": cart,
        "tests/CartTest.php": paying(file),
        "public/index.php": paying(file),
      }));

  it("leaves a script outside the loader's folders its own copy, and each application its own", () =>
    expectCalls({
      ...composer({ "psr-4": { "App\\": "app" } }),
      "app/Shop/Cart.php": cart,
      "legacy/Cart.php": cart,
      "legacy/run.php": paying("legacy/Cart.php"),
      "other/composer.json": '{"autoload": {"psr-4": {"App\\\\": "src"}}}',
      "other/lib/Cart.php": cart,
      "other/src/run.php": paying("other/lib/Cart.php"),
    }));

  it("goes by folders where the file is of no use", async () => {
    for (const text of ["{", "[]", "null", '{"autoload": {"psr-4": [1, null], "files": {}}}'])
      await expectCalls({
        "composer.json": text,
        "a/Cart.php": cart,
        "b/Cart.php": cart,
        "a/run.php": paying("a/Cart.php"),
      });
  });
});

describe("PHP without declared types", () => {
  it("goes by instanceof, by a loop's comment and by the receiver's name", () =>
    expectCalls({
      "a.php": `<?php
        class Cart { function total() {} function count() {} }
        class Bill { function total() {} }
        /** @global Cart $kept */
        function f($x, $all, $bill) {
          /* @var Bill $last */
          global $kept, $last;
          $kept->total(); // -> Cart.total
          $last->total(); // -> Bill.total
          $x instanceof Bill && $x->total(); // -> Bill.total
          $bill->total(); // -> ?Bill.total
          /** @var Bill $each */
          foreach ($all as $each)
            $each->total(); // -> Bill.total
          if (!$x instanceof Cart) return;
          $x->total(); // -> Cart.total
          count($x); // -> Cart.count
        }`,
    }));

  it("does not take what a library returns for the one class that has the method", () =>
    expectCalls({
      "a.php": `<?php
        class Package { function setDescription($text) {} }
        class Install extends \\Console\\Command {
          function configure($other) {
            $this->setName('install')
              ->setDescription('Installs'); // -> unresolved
            $other->setDescription('Installs'); // -> ?Package.setDescription
          }
        }`,
    }));

  it("runs the magic methods and those of ArrayAccess and Iterator, each for its own syntax", () =>
    expectCalls({
      "a.php": `<?php
        class Bag {
          public $size;
          function __get($name) {} function __set($name, $value) {} function __isset($name) {}
          function __clone() {} function __toString() {}
          function offsetGet($key) {} function offsetSet($key, $value) {}
          function offsetExists($key) {} function offsetUnset($key) {}
          function rewind() {} function valid() {} function current() {} function next() {} function key() {}
        }
        function f(Bag $bag) {
          $bag->size; // -> no target
          $bag->colour; // -> ?Bag.__get
          $bag->colour = 1; // -> ?Bag.__set
          isset($bag->colour); // -> ?Bag.__isset
          $bag->colour(); // -> unresolved
          clone $bag; // -> Bag.__clone
          (string) $bag; // -> Bag.__toString
          foreach ($bag as $item) {} // -> Bag.rewind, Bag.valid, Bag.current, Bag.next
          isset($bag[1]); // -> Bag.offsetExists
          unset($bag[1]); // -> Bag.offsetUnset
          $bag[1] = 2; // -> Bag.offsetSet
        }`,
    }));

  it("takes a source whose name ends in Test for no test", () =>
    expectCalls({
      "src/Test/NullTest.php": "<?php class NullTest { static function run() {} }",
      "src/Tests/Helper.php": "<?php class Helper { static function run() {} }",
      "src/a.php": "<?php\nNullTest::run(); // -> src/Test/NullTest.php::NullTest.run\nHelper::run(); // -> nothing",
    }));
});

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
        }`),
    ));
});

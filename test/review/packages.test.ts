import { expectBreaks } from "./expect-breaks";

/** A marker counts for the edit with its letter, as in `BREAKS:ab`. The others must find nothing on its line. */
function scenario(
  files: Record<string, string>,
  edits: Record<string, [title: string, file: string, from: string, to: string]>,
) {
  for (const [letter, [title, file, from, to]] of Object.entries(edits)) {
    const marked = Object.entries(files).map(([path, text]) => [
      path,
      text.replace(/(BREAKS|MAYBE):(\w+)/g, (_, mark, letters) => (letters.includes(letter) ? mark : "")),
    ]);
    it(title, () => expectBreaks(Object.fromEntries(marked), { [file]: [from, to] }));
  }
}

describe("review of Go", () => {
  scenario(
    {
      "go.mod": "module shop\n",
      "cart/cart.go": `package cart
type Cart struct{ Size int }
func New(size int) *Cart { return nil }
func (c *Cart) Total(rate int) int { return 1 }
func min(a, b int) int { return a }
type Sizer interface { Count() int }
`,
      "cart/show.go": `package cart
func show(s Sizer) {
	New(min(1, 2)) // BREAKS:ac MAYBE:e
	s.Count() // BREAKS:g
}
`,
      "main.go": `package main
import "shop/cart"
func run(c *cart.Cart) {
	cart.New(1) // BREAKS:ac
	c.Total(2) // BREAKS:bd
	print(c.Size) // BREAKS:h
}
`,
    },
    {
      a: ["proves a renamed function", "cart/cart.go", "func New", "func Make"],
      b: ["proves a removed method", "cart/cart.go", "func (c *Cart) Total(rate int) int { return 1 }", ""],
      c: ["proves a new parameter", "cart/cart.go", "size int)", "size, limit int)"],
      d: ["proves a dropped parameter", "cart/cart.go", "Total(rate int)", "Total()"],
      e: ["doubts where a built-in takes over", "cart/cart.go", "func min(a, b int) int { return a }", ""],
      f: ["accepts a variadic parameter", "cart/cart.go", "rate int)", "rate int, more ...int)"],
      g: ["proves a call through an interface", "cart/cart.go", "Count()", "Count(of int)"],
      h: ["proves a renamed field", "cart/cart.go", "Size int", "Length int"],
    },
  );
});

describe("review of Java", () => {
  scenario(
    {
      "shop/Cart.java": `package shop;
public class Cart implements java.io.Serializable {
  public int total(int rate) { return 1; }
  public void add(String item) {}
  public void add(String item, int count) {}
  public String toString() { return ""; }
  void show() {
    total(1); // BREAKS:ac
  }
}
`,
      "shop/Gift.java": `package shop;
public class Gift extends Cart {
  @Override
  public int total(int rate) { return 2; } // BREAKS:a
}
`,
      "app/Main.java": `package app;
import shop.Cart;
import shop.Gift; // BREAKS:b
class Main {
  void run(Cart cart) {
    cart.total(2); // BREAKS:ac
    cart.add("pear"); // BREAKS:d
    cart.add("pear", 2);
    cart.toString(); // MAYBE:f
    new Cart(); // BREAKS:e
    new Gift(); // BREAKS:b
  }
}
`,
    },
    {
      a: ["proves a renamed method", "shop/Cart.java", "int total", "int sum"],
      b: ["proves a renamed class", "shop/Gift.java", "class Gift", "class Present"],
      c: ["proves a new parameter", "shop/Cart.java", "int rate", "int rate, int tax"],
      d: ["proves a removed overload", "shop/Cart.java", "  public void add(String item) {}\n", ""],
      e: ["proves a lost default constructor", "shop/Cart.java", "  void show", "  Cart(int size) {}\n  void show"],
      f: ["doubts a member of every object", "shop/Cart.java", '  public String toString() { return ""; }\n', ""],
      i: ["accepts a new overload", "shop/Cart.java", "  void show", "  int total() { return 0; }\n  void show"],
    },
  );

  it("accepts a move to another file of the package", () =>
    expectBreaks(
      { "A.java": "class A {\n  B make() { return new B(); }\n}\nclass B {}\n" },
      { "A.java": ["class B {}\n", ""], "B.java": ["", "class B {}\n"] },
    ));

  it("doubts what Lombok may write", () =>
    expectBreaks(
      {
        "A.java": "import lombok.Getter;\n@Getter class A {\n  int size;\n  int getSize() { return size; }\n}\n",
        "B.java": "class B {\n  int f(A a) { return a.getSize(); } // MAYBE\n}\n",
      },
      { "A.java": ["  int getSize() { return size; }\n", ""] },
    ));

  it("proves a lost implementation", () =>
    expectBreaks(
      { "A.java": "interface I { void run(); }\nclass A implements I { // BREAKS\n  public void run() {}\n}\n" },
      { "A.java": ["  public void run() {}\n", ""] },
    ));
});

describe("review of C#", () => {
  scenario(
    {
      "Cart.cs": `namespace Shop;
public class Cart : System.IDisposable {
  public Cart(int size) {}
  public int Total(int rate) { return 1; }
}
public class Gift {}
public static class Extras {
  public static int Twice(this Cart cart, int by) { return 2; }
}
`,
      "Main.cs": `using System;
using Shop;
class Main {
  void Run(Cart cart) {
    cart.Total(rate: 2); // BREAKS:acg
    new Gift(); // BREAKS:b
    new Cart(1); // BREAKS:d
    cart.Twice(1); // BREAKS:f
#if OLD
    cart.Total(3); // MAYBE:ac
#endif
  }
}
`,
    },
    {
      a: ["proves a removed method", "Cart.cs", "  public int Total(int rate) { return 1; }\n", ""],
      b: ["proves a renamed class", "Cart.cs", "class Gift", "class Present"],
      c: ["proves a new parameter", "Cart.cs", "int rate", "int rate, int tax"],
      d: ["proves a constructor's dropped parameter", "Cart.cs", "int size", ""],
      e: ["accepts a default", "Cart.cs", "int rate", "int rate, int tax = 0"],
      f: ["proves a call of an extension", "Cart.cs", ", int by", ""],
      g: ["proves a renamed parameter", "Cart.cs", "int rate", "int share"],
    },
  );
});

describe("review of Kotlin", () => {
  scenario(
    {
      "shop/Cart.kt": `package shop
class Cart(val size: Int) {
    fun total(rate: Int): Int {
        return 1
    }
    fun each(step: Int = 1, action: () -> Unit) {
    }
}
fun tax(amount: Int): Int {
    return amount
}
`,
      "app/Main.kt": `package app
import shop.Cart
import shop.tax // BREAKS:b
fun run(cart: Cart) {
    cart.total(2) // BREAKS:ac
    tax(1) // BREAKS:b
    Cart(1) // BREAKS:d
    cart.each { println() } // BREAKS:f
}
`,
    },
    {
      a: ["proves a renamed method", "shop/Cart.kt", "fun total", "fun sum"],
      b: ["proves a renamed function", "shop/Cart.kt", "fun tax", "fun levy"],
      c: ["proves a new parameter", "shop/Cart.kt", "rate: Int", "rate: Int, tax: Int"],
      d: ["proves a constructor's new parameter", "shop/Cart.kt", "size: Int", "size: Int, val name: String"],
      e: ["accepts a default before a block", "shop/Cart.kt", "step: Int = 1", "from: Int = 0, step: Int = 1"],
      f: ["proves a lost default before a block", "shop/Cart.kt", "Int = 1", "Int"],
    },
  );
});

describe("review of Rust", () => {
  scenario(
    {
      "Cargo.toml": '[package]\nname = "shop"\n',
      "src/cart.rs": `pub struct Cart;
impl Cart {
    pub fn new(size: u32) -> Cart { Cart }
    pub fn total(&self, rate: u32) -> u32 { 1 }
    pub fn clone(&self) -> Cart { Cart }
}
pub fn tax(amount: u32) -> u32 { amount }
`,
      "src/main.rs": `mod cart;
use crate::cart::Cart;
use crate::cart::tax; // BREAKS:b
fn run(cart: &Cart) {
    cart.total(2); // BREAKS:ac
    Cart::total(cart, 2); // BREAKS:ac
    tax(1); // BREAKS:b
    Cart::new(1); // BREAKS:d
    cart.clone(); // MAYBE:e
}
`,
    },
    {
      a: ["proves a renamed method", "src/cart.rs", "fn total", "fn sum"],
      b: ["proves a removed function", "src/cart.rs", "pub fn tax(amount: u32) -> u32 { amount }\n", ""],
      c: ["proves a new parameter", "src/cart.rs", "rate: u32", "rate: u32, tax: u32"],
      d: ["proves a dropped parameter", "src/cart.rs", "size: u32", ""],
      e: ["doubts what a trait may give", "src/cart.rs", "    pub fn clone(&self) -> Cart { Cart }\n", ""],
    },
  );
});

describe("review of PHP", () => {
  scenario(
    {
      "Cart.php": `<?php
namespace Shop;
class Cart {
  public function __construct($size) {}
  public function total($rate) { return 1; }
}
class Gift {}
function tax($amount) { return $amount; }
`,
      "main.php": `<?php
use Shop\\Cart;
use Shop\\Gift;
function run(Cart $cart) {
  $cart->total(2); // BREAKS:ac MAYBE:g
  new Gift(); // BREAKS:b
  new Cart(1); // BREAKS:d
  \\Shop\\tax(1); // BREAKS:h
}
`,
    },
    {
      a: ["proves a renamed method", "Cart.php", "function total", "function sum"],
      b: ["proves a removed class", "Cart.php", "class Gift {}\n", ""],
      c: ["proves a new parameter", "Cart.php", "$rate", "$rate, $tax"],
      d: ["proves a constructor's new parameter", "Cart.php", "$size", "$size, $name"],
      e: ["accepts an extra argument", "Cart.php", "$rate", ""],
      f: ["accepts another letter case", "Cart.php", "function total", "function Total"],
      g: ["doubts where __call takes over", "Cart.php", "total($rate)", "__call($name, $arguments)"],
      h: ["proves a renamed function", "Cart.php", "function tax", "function levy"],
    },
  );
});

describe("review of Ruby", () => {
  scenario(
    {
      "lib/cart.rb": `class Cart
  def initialize(size)
  end

  def total(rate)
    1
  end

  def pack(options = {})
  end

  def show
    total(1) # BREAKS:ac MAYBE:f
  end
end

class Gift
end
`,
      "main.rb": `cart = Cart.new(1) # BREAKS:d
cart.total(2) { 3 } # BREAKS:ac MAYBE:f
cart.pack(tight: true) # BREAKS:h
Gift.new # BREAKS:b
`,
    },
    {
      a: ["proves a renamed method", "lib/cart.rb", "def total", "def sum"],
      b: ["proves a renamed class", "lib/cart.rb", "class Gift", "class Present"],
      c: ["proves a new parameter", "lib/cart.rb", "(rate)", "(rate, tax:)"],
      d: ["proves a constructor's dropped parameter", "lib/cart.rb", "(size)", ""],
      e: ["accepts a default before, and a block", "lib/cart.rb", "(rate)", "(base = 0, rate, &block)"],
      f: [
        "doubts where a macro may define it",
        "lib/cart.rb",
        "def total(rate)\n    1\n  end",
        "delegate :total, to: :sum",
      ],
      g: ["accepts keywords in place of a hash", "lib/cart.rb", "options = {}", "tight: false"],
      h: ["proves an unknown keyword", "lib/cart.rb", "options = {}", "loose: false"],
    },
  );
});

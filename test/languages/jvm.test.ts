import { expectCalls } from "../support/expect-calls";
import { describeScenarios } from "./scenarios";

const javaShop = {
  "S.java": `
    package shop;
    public class Cart { public void pay() {} public int total() { return 0; } public static Cart make() { return null; } }
    class Gift extends Cart { public void pay() {} }
    class Bill { int total() { return 1; } }`,
};
const java = (code: string) => ({ ...javaShop, "A.java": `import shop.*;\nclass A {\n${code}\n}` });

describeScenarios("Java", {
  sameFile: java("void f() { g(); } // -> A.g\nvoid g() {}"),
  acrossFiles: java("void f() { Cart.make(); } // -> S.java::Cart.make"),
  aliasedImport: {
    ...javaShop,
    "A.java": "import static shop.Cart.make;\nclass A { void f() { make(); } } // -> S.java::Cart.make",
  },
  constructed: java("void f() { var c = new Cart();\nc.pay(); } // -> S.java::Cart.pay"),
  declared: java("void f(java.util.List<Cart> all) { all.get(0).total(); } // -> S.java::Cart.total"),
  returned: java("void f() { Cart.make()\n.total(); } // -> S.java::Cart.total"),
  inherited: java("void f(Gift g) { g.total(); } // -> S.java::Cart.total"),
  override: java("void f(Cart c) { c.pay(); } // -> ?S.java::Cart.pay, ?S.java::Gift.pay"),
  sameName: java("void f(Bill b) { b.total(); } // -> S.java::Bill.total"),
  shadowing: java("Cart x;\nvoid f() { Bill x = null; x.total(); } // -> S.java::Bill.total"),
  library: java("void f(java.sql.Date d) { d.total(); } // -> external"),
  syntaxError: java("void g() {}\nvoid broken() { int = ; }\nvoid f() { g(); } // -> A.g"),
});

const kotlinShop = {
  "s.kt": `
    package shop
    open class Cart {
      open fun pay() {}
      fun total() = 0
    }
    class Gift : Cart() {
      override fun pay() {}
    }
    class Bill {
      fun total() = 1
    }
    fun make(): Cart = Cart()`,
};
const kotlin = (code: string) => ({ ...kotlinShop, "a.kt": `import shop.*\n${code}\n` });

describeScenarios("Kotlin", {
  sameFile: kotlin("fun f() = g() // -> g\nfun g() {}"),
  acrossFiles: kotlin("fun f() = make() // -> s.kt::make"),
  aliasedImport: kotlin("import shop.make as build\nfun f() = build() // -> s.kt::make"),
  constructed: kotlin("val c = Cart()\nfun f() = c.pay() // -> s.kt::Cart.pay"),
  declared: kotlin("fun f(all: List<Cart>) = all.forEach { it.total() } // -> s.kt::Cart.total"),
  returned: kotlin("fun f() = make()\n.total() // -> s.kt::Cart.total"),
  inherited: kotlin("fun f(g: Gift?) = g?.total() // -> s.kt::Cart.total"),
  override: kotlin("fun f(c: Cart) = c.pay() // -> ?s.kt::Cart.pay, ?s.kt::Gift.pay"),
  sameName: kotlin("fun f(b: Bill) = b.total() // -> s.kt::Bill.total"),
  shadowing: kotlin("fun f(make: () -> Unit) = make() // -> unresolved"),
  library: kotlin("fun f(d: java.sql.Date) = d.total() // -> external"),
  syntaxError: kotlin("fun g() {}\nfun broken() { g(1,, 2) }\nfun f() = g() // -> g"),
});

const scalaShop = {
  "s.scala": `
    package shop
    class Cart { def pay(): Unit = (); def total: Int = 0 }
    class Gift extends Cart { override def pay(): Unit = () }
    case class Bill(n: Int) { def total: Int = 1 }
    object Cart { def make(): Cart = new Cart }`,
};
const scala = (code: string) => ({ ...scalaShop, "a.scala": `import shop._\nobject A {\n${code}\n}` });

describeScenarios("Scala", {
  sameFile: scala("def f() = g() // -> A.g\ndef g() = 1"),
  acrossFiles: scala("def f() = Cart.make() // -> s.scala::Cart#object.make"),
  aliasedImport: scala("import shop.{Cart => C}\ndef f() = C.make() // -> s.scala::Cart#object.make"),
  constructed: scala("val b = Bill(1) // -> s.scala::Bill.constructor\ndef f() = b.total // -> s.scala::Bill.total"),
  declared: scala("def f(all: Seq[Cart]) = all.map(_.total) // -> s.scala::Cart.total"),
  returned: scala("def f() = Cart.make()\n.total // -> s.scala::Cart.total"),
  inherited: scala("def f(g: Gift) = g.total // -> s.scala::Cart.total"),
  override: scala("def f(c: Cart) = c.pay() // -> ?s.scala::Cart.pay, ?s.scala::Gift.pay"),
  sameName: scala("def f(b: Bill) = b.total // -> s.scala::Bill.total"),
  shadowing: scala("def g() = 1\ndef f(g: () => Int) = g() // -> unresolved"),
  library: scala("def f(d: java.sql.Date) = d.pay() // -> external"),
  syntaxError: scala("def g() = 1\ndef broken() = { val = 1 }\ndef f() = g() // -> A.g"),
});

describe("the JVM's languages", () => {
  it("choose among overloads by the arguments' types", () =>
    expectCalls(
      java(`void put(int n) {} void put(String s) {} void put(Cart c) {} void put(Object o) {}
        void f(Gift gift, Bill bill, StringBuilder text) {
          put(1); // -> A.put#(int)
          put(gift); // -> A.put#(Cart)
          put(bill); // -> A.put#(Object)
          put(text.toString()); // -> A.put#(String)
        }`),
    ));

  it("reach an anonymous class through its interface", () =>
    expectCalls(
      java(
        "interface I { void m(); }\nI make() { return new I() { public void m() {} }; }\nvoid f(I i) { i.m(); } // -> ?A.I.m, ?A.make.m",
      ),
    ));

  it("see each other, and no other family", () =>
    expectCalls({
      ...javaShop,
      "k.kt": "package shop\nfun f(c: Cart) = c.total() // -> S.java::Cart.total\nclass K { fun k() {} }\n",
      "t.scala": "package shop\nobject T { def f(k: K) = k.k() } // -> k.kt::K.k",
      "c.cs": "namespace shop; class C { void F() { Cart.make(); } } // -> external",
    }));

  it("follow Kotlin's extensions, scope functions and smart casts", () =>
    expectCalls(
      kotlin(`fun String.shout() = this
        fun f(any: Any, bill: Bill) {
          "a".shout() // -> String.shout
          bill.apply { total() } // -> s.kt::Bill.total
          bill.let { it.total() } // -> s.kt::Bill.total
          if (any is Cart) any.total() // -> s.kt::Cart.total
        }
        class Wrapped
        private constructor(val n: Int) {
          companion object {
            fun of() = Wrapped(1) // -> Wrapped.constructor
          }
        }
        fun g() = Wrapped.of() // -> Wrapped.of`),
    ));
});

import { expectCalls } from "../support/expect-calls";
import { describeScenarios } from "./scenarios";

const shop = {
  "go.mod": "module example.com/app\n",
  "shop/shop.go": `
    package shop
    type Payer interface { Pay() }
    type Cart struct { OnPay func() }
    func (c *Cart) Pay() {}
    func (c Cart) Total() int { return 0 }
    type Gift struct { *Cart }
    type Bill struct {}
    func (b Bill) Total() int { return 1 }
    func New() (*Cart, error) { return nil, nil }
    func First[T any](items []T) T { return items[0] }`,
};
const using = (code: string) => ({ ...shop, "main.go": `package main\nimport "example.com/app/shop"\n${code}` });

describeScenarios("Go", {
  sameFile: { "a.go": "package a\nfunc f() { g() } // -> g\nfunc g() {}" },
  acrossFiles: {
    "a.go": "package a\nfunc f() { g() } // -> b.go::g",
    "b.go": "package a\nfunc g() {}",
    "c/c.go": "package c\nfunc g() {}",
  },
  aliasedImport: {
    ...shop,
    "main.go": `package main\nimport s "example.com/app/shop"\nfunc f() { s.New() } // -> shop/shop.go::New`,
  },
  constructed: using("func f() { c := &shop.Cart{}; c.Pay() } // -> shop/shop.go::Cart.Pay"),
  declared: using("func f(c []*shop.Cart) { for _, each := range c { each.Pay() } } // -> shop/shop.go::Cart.Pay"),
  returned: using("func f() {\nc, _ := shop.New()\nc.Pay() // -> shop/shop.go::Cart.Pay\n}"),
  inherited: using("func f(g shop.Gift) { g.Pay() } // -> shop/shop.go::Cart.Pay"),
  override: using("func f(p shop.Payer) { p.Pay() } // -> ?shop/shop.go::Payer.Pay, ?shop/shop.go::Cart.Pay"),
  sameName: using("func f(b shop.Bill) { b.Total() } // -> shop/shop.go::Bill.Total"),
  shadowing: { "a.go": "package a\nfunc g() {}\nfunc f(g func()) { g() } // -> unresolved" },
  library: using(`import "bytes"\nfunc f(b *bytes.Buffer) { b.Total() } // -> external`),
  syntaxError: { "a.go": "package a\nfunc g() {}\nfunc broken() { x := = }\nfunc f() { g() } // -> g" },
});

describe("Go", () => {
  it("follows generics, type switches and functions in fields", () =>
    expectCalls(
      using(`func paid() {}
        func f(all []shop.Bill, v any) {
          first := shop.First(all)
          first.Total() // -> shop/shop.go::Bill.Total
          switch c := v.(type) { case *shop.Cart: c.Total() } // -> shop/shop.go::Cart.Total
          cart := shop.Cart{OnPay: paid}
          cart.OnPay() // -> ?paid
        }`),
    ));

  it("reads a value that is given to new", () =>
    expectCalls(
      using(`func f() {
          name := new("cart")
          bill := new(shop.Bill{})
          bill.Total() // -> shop/shop.go::Bill.Total
          sum := new(bill.Total() + 1) // -> shop/shop.go::Bill.Total
          new(shop.Cart).Pay() // -> shop/shop.go::Cart.Pay
        }`),
    ));

  it("does not take a bare name for a method, or embedding for overriding", () =>
    expectCalls({
      "a.go": `
        package a
        type A struct{}
        type B struct{ A }
        func (B) run() {}
        func (a A) run() {}
        func run() {}
        func (a A) f() { run() } // -> run
        func (a A) g() { a.run() } // -> A.run`,
    }));

  it("finds the other modules of a workspace", () =>
    expectCalls({
      "go.work": "use (\n./app\n./lib\n)",
      "lib/go.mod": "module example.com/lib/v2",
      "lib/lib.go": "package lib\nfunc F() {}",
      "app/go.mod": "module example.com/app",
      "app/a.go": `package app\nimport "example.com/lib/v2"\nfunc f() { lib.F() } // -> lib/lib.go::F`,
    }));
});

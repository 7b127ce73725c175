import { expectCalls } from "../support/expect-calls";
import { describeScenarios } from "./scenarios";

const shop = {
  "S.swift": `
    class Cart { func pay() {}
      func total() -> Int { 0 } }
    class Gift: Cart { override func pay() {} }
    struct Bill { func total() -> Int { 1 } }
    func make() -> Cart? { nil }`,
};
const using = (code: string) => ({ ...shop, "A.swift": `${code}\n` });

describeScenarios("Swift", {
  sameFile: using("func f() { g() } // -> g\nfunc g() {}"),
  acrossFiles: using("func f() { make() } // -> S.swift::make"),
  aliasedImport: using("typealias B = Bill\nfunc f(b: B) { b.total() } // -> S.swift::Bill.total"),
  constructed: using("let c = Cart()\nfunc f() { c.pay() } // -> S.swift::Cart.pay"),
  declared: using("func f(all: [Cart]) { all.forEach { $0.total() } } // -> S.swift::Cart.total"),
  returned: using("func f() { guard let c = make() else { return }\nc.total() } // -> S.swift::Cart.total"),
  inherited: using("func f(g: Gift) { g.total() } // -> S.swift::Cart.total"),
  override: using("func f(c: Cart) { c.pay() } // -> ?S.swift::Cart.pay, ?S.swift::Gift.pay"),
  sameName: using("func f(b: Bill) { 1 + b.total() } // -> S.swift::Bill.total"),
  shadowing: using("func f(make: () -> Void) { make() } // -> unresolved"),
  library: using("func f(u: URL) { u.total() } // -> external"),
  syntaxError: using("func g() {}\nfunc broken() { let = }\nfunc f() { g() } // -> g"),
});

describe("Swift", () => {
  it("reads the calls in and after a raw string", () =>
    expectCalls(using('func g() {}\nfunc f() { let s = #"a "b" \\#(make())"#; g() } // -> S.swift::make, g')));

  it("tells overloads apart by their labels, those that tests add included", () =>
    expectCalls({
      ...using(
        "extension Cart { func add(item: Int) {}\nfunc add(_ n: Int) {} }\nfunc f(c: Cart) { c.add(item: 1) } // -> Cart.add#(item:)",
      ),
      "Tests/T.swift": "extension Cart { func add(gift: Int) {} }\nfunc t(c: Cart) { c.add(gift: 1) } // -> Cart.add\n",
    }));
});

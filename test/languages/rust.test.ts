import { expectCalls } from "../support/expect-calls";
import { describeScenarios } from "./scenarios";

const shop = {
  "Cargo.toml": `[package]\nname = "app"`,
  "src/shop.rs": `
    pub trait Pay { fn pay(&self); fn twice(&self) {} }
    pub struct Cart;
    impl Cart { pub fn total(&self) {} }
    impl Pay for Cart { fn pay(&self) {} }
    pub struct Bill { pub n: u8 }
    impl Bill { pub fn total(&self) {} }
    pub fn make() -> Result<Box<Cart>, String> { todo!() }`,
};
const using = (code: string) => ({ ...shop, "src/lib.rs": `mod shop;\nuse shop::*;\n${code}` });

describeScenarios("Rust", {
  sameFile: using("fn f() { g() } // -> g\nfn g() {}"),
  acrossFiles: using("fn f() { crate::shop::make(); } // -> src/shop.rs::make"),
  aliasedImport: using("use self::shop::{make as build};\nfn f() { build(); } // -> src/shop.rs::make"),
  constructed: using("fn f() { Bill { n: 1 }.total() } // -> src/shop.rs::Bill.total"),
  declared: using("fn f(all: &[Cart]) { all.iter().for_each(|c| c.total()) } // -> src/shop.rs::Cart.total"),
  returned: using("fn f() { let c = make()?;\nc.total() } // -> src/shop.rs::Cart.total"),
  inherited: using("fn f(c: Cart) { c.twice() } // -> src/shop.rs::Pay.twice"),
  override: using("fn f(p: &dyn Pay) { p.pay() } // -> ?src/shop.rs::Pay.pay, ?src/shop.rs::Cart.pay"),
  sameName: using("fn f(b: Option<Bill>) { if let Some(b) = b { b.total() } } // -> src/shop.rs::Bill.total"),
  shadowing: using("fn f(make: fn()) { make() } // -> unresolved"),
  library: using("fn f(p: std::path::PathBuf) { p.total() } // -> external"),
  syntaxError: using("fn g() {}\nfn broken() { let = ; }\nfn f() { g() } // -> g"),
});

describe("Rust", () => {
  it("reads calls in a macro's arguments, and the payloads of variants", () =>
    expectCalls(
      using(`enum Item { Cart(Cart), Other { bill: Bill } }
        impl Item {
          fn f(&self) {
            match self {
              Item::Cart(c) => assert_eq!(c.total(), ()), // -> src/shop.rs::Cart.total
              Self::Other { bill } => bill.total(), // -> src/shop.rs::Bill.total
            }
          }
        }`),
    ));

  it("prefers a type's own method, and tells implementations apart by their arguments", () =>
    expectCalls(
      using(`struct A;
        impl A { fn pay(&self) {} }
        impl Pay for A { fn pay(&self) { self.pay() } } // -> A.pay
        impl From<Cart> for A { fn from(c: Cart) -> A { A } }
        impl From<bool> for A { fn from(b: bool) -> A { A } }
        fn f() { A::from(true); } // -> A.from#From<bool>`),
    ));

  it("finds the crates of a workspace, through a re-export", () =>
    expectCalls({
      "core/Cargo.toml": `[package]\nname = "shop-core"`,
      "core/src/lib.rs": "mod inner;\npub use inner::*;",
      "core/src/inner/mod.rs": "pub fn f() {}\n#[cfg(test)] mod tests { use super::*; #[test] fn t() { f() } } // -> f",
      "cli/Cargo.toml": `[package]\nname = "cli"`,
      "cli/src/main.rs": "fn main() { shop_core::f() } // -> core/src/inner/mod.rs::f",
    }));
});

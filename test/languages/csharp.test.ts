import { expectCalls } from "../support/expect-calls";
import { describeScenarios } from "./scenarios";

const shop = {
  "S.cs": `
    namespace Shop;
    public class Cart { public virtual void Pay() {} public int Total() => 0; public static async Task<Cart> Make() => null; }
    class Gift : Cart { public override void Pay() {} }
    class Bill { public int Total() => 1; }`,
};
const using = (code: string, header = "using Shop;") => ({ ...shop, "A.cs": `${header}\nclass A {\n${code}\n}` });

describeScenarios("C#", {
  sameFile: using("void F() => G(); // -> A.G\nvoid G() {}"),
  acrossFiles: using("void F() => Cart.Make(); // -> S.cs::Cart.Make"),
  aliasedImport: using("void F() => C.Make(); // -> S.cs::Cart.Make", "using C = Shop.Cart;"),
  constructed: using("void F() { var c = new Cart();\nc.Pay(); } // -> S.cs::Cart.Pay"),
  declared: using("void F(List<Cart> all) => all.Select(c => c.Total()); // -> S.cs::Cart.Total"),
  returned: using("async void F() { var c = await Cart.Make();\nc?.Total(); } // -> S.cs::Cart.Total"),
  inherited: using("void F(Gift g) => g.Total(); // -> S.cs::Cart.Total"),
  override: using("void F(Cart c) => c.Pay(); // -> ?S.cs::Cart.Pay, ?S.cs::Gift.Pay"),
  sameName: using("void F(Bill b) => b.Total(); // -> S.cs::Bill.Total"),
  shadowing: using("void G() {}\nvoid F(Action G) => G(); // -> unresolved"),
  library: using("void F(Uri u) => u.Total(); // -> external"),
  syntaxError: using("void G() {}\nvoid Broken() { int = ; }\nvoid F() => G(); // -> A.G"),
});

describe("C#", () => {
  it("joins partial classes, and follows global usings, properties and extension methods", () =>
    expectCalls({
      ...shop,
      "Usings.cs": "global using Shop;",
      "P1.cs": "partial class P { Cart Own => null; }",
      "P2.cs": `
        static class More { public static void Ship(this Cart cart, int days) {} }
        partial class P {
          void F() {
            var cart = Own; // -> P1.cs::P.Own
            cart.Ship(1); // -> More.Ship
            More.Ship(cart, 1); // -> More.Ship
          }
        }`,
    }));

  it("reads a member that a condition splits", () =>
    expectCalls(using("void G()\n#if A\n{ }\n#else\n=> H();\n#endif\nvoid F() => G(); // -> A.G")));
});

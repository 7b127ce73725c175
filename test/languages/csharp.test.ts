import assert from "node:assert/strict";
import { expectCalls } from "../support/expect-calls";
import { resolveFiles } from "../support/resolve-files";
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

  it("imports each type and extension that a file takes from another namespace", async () => {
    const files = await resolveFiles({
      ...shop,
      "Unused.cs": "namespace Shop; class Unused { Cart cart; }",
      "More.cs": "namespace App.Text; static class More { public static void Shout(this string text) {} }",
      "Top.cs": "namespace App; class Top {}",
      "A.cs":
        'using System.IO;\nusing Shop;\nnamespace App.Web;\nusing Text;\nclass A : Top { Cart F() => "".Shout(); }',
    });
    const listed = (path: string) =>
      files.get(path)!.imports.map((each) => `${each.line} ${each.specifier} ${each.target}`);
    assert.deepEqual(listed("A.cs"), ["1 System.IO undefined", "2 Shop S.cs", "4 App.Text More.cs", "5 App Top.cs"]);
    assert.deepEqual(listed("Unused.cs"), []);
  });

  it("tells overloads apart by their callbacks and their type arguments", () =>
    expectCalls(
      using(`
        void On(Action f) {}
        void On(Func<Task> f) {}
        void On(Action<Cart> f) {}
        void On(Cart cart) {}
        void Set<T>(int n) {}
        void Set<T, U>(int n) {}
        void Log(object value) {}
        void Log<T>(T value) {}
        void F(Action<Cart> given, List<Cart> all) {
          On(() => { }); // -> A.On#(Action)
          On(async () => { }); // -> A.On#(Func)
          On(cart => { }); // -> A.On#(Action<Cart>)
          On(given); // -> A.On#(Action<Cart>)
          all.ForEach(cart => On(cart)); // -> A.On#(Cart)
          Set<int, int>(1); // -> A.Set#<T,U>(int)
          Log(all); // -> A.Log#(T)
        }`),
    ));

  it("tells types apart by how many parameters they have, and a type from a property of its name", () =>
    expectCalls({
      "B.cs": "class Box<T> { public Box() {} public void Open() {} }",
      "A.cs": `
        class Box { public Box() {} public void Open() {} }
        class A {
          Box Box { get; }
          void F() => new Box(); // -> Box.constructor
          void G(Box<int> box) => box.Open(); // -> B.cs::Box.Open
        }`,
    }));

  it("runs an explicit implementation through its interface alone", () =>
    expectCalls({
      "A.cs": `
        interface I { void Run(); }
        class A : I {
          public void Run() {}
          void I.Run() => Run(); // -> A.Run#()
        }`,
    }));

  it("follows extension blocks, patterns, deconstruction, queries and containers", () =>
    expectCalls({
      ...shop,
      "A.cs": `
        using Shop;
        static class More { extension(Cart cart) { public int Twice() => cart.Total(); } } // -> S.cs::Cart.Total
        struct Day { public int Next() => 1; }
        record Line(int Sum);
        class A {
          void F(Cart cart, Dictionary<int, Bill> bills, Day? day, Line line, IServiceProvider services) {
            cart.Twice(); // -> More.Twice
            if (cart is { } some) some.Total(); // -> S.cs::Cart.Total
            foreach (var (id, bill) in bills) bill.Total(); // -> S.cs::Bill.Total
            var sums = from each in bills.Values select each.Total(); // -> S.cs::Bill.Total
            day.Value.Next(); // -> Day.Next
            var isLate = 1 < day?.Next(); // -> Day.Next
            var other = line with { Sum = cart.Total() }; // -> S.cs::Cart.Total
            services.GetRequiredService<Bill>().Total(); // -> S.cs::Bill.Total
          }
        }`,
    }));

  it("reads a member that a condition splits", () =>
    expectCalls(using("void G()\n#if A\n{ }\n#else\n=> H();\n#endif\nvoid F() => G(); // -> A.G")));
});

describe("C# generics", () => {
  it("tell a task with a result from one without, and take extensions of a type parameter's bound", () =>
    expectCalls({
      "A.cs": `
        static class Work {
          public static void All(IEnumerable<Task> tasks) {}
          public static void All<T>(IEnumerable<Task<T>> tasks) {}
          public static void Save<T>(this T value) where T : notnull {}
        }
        class Job {
          Task Run() => null;
          Task<int> Count() => null;
          void F<U>(List<Job> jobs, U other) where U : Job {
            Work.All( // -> Work.All#(IEnumerable<Task>)
              jobs.Select(job => job.Run()));
            Work.All( // -> Work.All#<T>(IEnumerable<Task<T>>)
              jobs.Select(job => job.Count()));
            other.Save(); // -> Work.Save
          }
        }`,
    }));
});

import { expectCalls } from "../support/expect-calls";
import { describeScenarios } from "./scenarios";

const shop = {
  "pubspec.yaml": "name: app",
  "lib/s.dart": `
    class Cart { Cart(); Cart.empty(); void pay() {} int get total => 0; }
    class Gift extends Cart { void pay() {} }
    class Bill { int get total => 1; }
    Future<Cart> make() async => Cart();`,
};
const using = (code: string, rest = "") => ({ ...shop, "bin/a.dart": `import 'package:app/s.dart'${rest};\n${code}` });

describeScenarios("Dart", {
  sameFile: using("void f() => g(); // -> g\nvoid g() {}"),
  acrossFiles: using("void f() => make(); // -> lib/s.dart::make"),
  aliasedImport: using("void f() => s.make(); // -> lib/s.dart::make", " as s"),
  constructed: using(
    "void f() { final c = Cart(); // -> lib/s.dart::Cart.constructor\nc..pay(); } // -> lib/s.dart::Cart.pay",
  ),
  declared: using("void f(List<Cart> all) => all.map((c) => c.total); // -> lib/s.dart::Cart.total"),
  returned: using("void f() async { var c = await make();\nc.total; } // -> lib/s.dart::Cart.total"),
  inherited: using("int f(Gift g) => g.total; // -> lib/s.dart::Cart.total"),
  override: using("void f(Cart c) => c.pay(); // -> ?lib/s.dart::Cart.pay, ?lib/s.dart::Gift.pay"),
  sameName: using("int f(Bill? b) => b!.total; // -> lib/s.dart::Bill.total"),
  shadowing: using("void f(void Function() make) => make(); // -> unresolved"),
  library: using("void f(Uri u) => u.pay(); // -> external"),
  syntaxError: using("void g() {}\nvoid broken() { var = ; }\nvoid f() => g(); // -> g"),
});

describe("Dart", () => {
  it("follows parts, mixins and named constructors", () =>
    expectCalls({
      ...using("part 'p.dart';\nmixin M { void _m() {} }"),
      "bin/p.dart":
        "part of 'a.dart';\nclass P with M { void f() { _m(); // -> bin/a.dart::M._m\nCart.empty(); } } // -> lib/s.dart::Cart.empty",
    }));
});

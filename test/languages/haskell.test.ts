import { expectCalls } from "../support/expect-calls";
import { describeScenarios } from "./scenarios";

const NO_METHODS = "methods on values";
const shop = {
  "src/App/Shop.hs": `
    module App.Shop where
    data Cart = Cart { items :: [Int] }
    class Priced a where
      price :: a -> Int
    instance Priced Cart where
      price _ = 1
    make n = Cart [n]
    `,
};
const using = (code: string) => ({ ...shop, "Main.hs": `import App.Shop\n${code}\n` });

describeScenarios("Haskell", {
  sameFile: using("f x = g x -- -> g\ng 0 = 0\ng n = n"),
  acrossFiles: using("f x = make x -- -> src/App/Shop.hs::make"),
  aliasedImport: using("import qualified App.Shop as S\nf x = S.make x -- -> src/App/Shop.hs::make"),
  constructed: NO_METHODS,
  declared: NO_METHODS,
  returned: NO_METHODS,
  inherited: NO_METHODS,
  override: using("f x = price x -- -> ?src/App/Shop.hs::Priced.price, ?src/App/Shop.hs::Priced Cart.price"),
  sameName: {
    ...shop,
    "B.hs": "module B where\nmake n = n\n",
    "Main.hs": "import B (make)\nimport App.Shop (items)\nf x = make x -- -> B.hs::make\n",
  },
  shadowing: using("f make = make 1 -- -> unresolved"),
  library: using("import qualified Data.Map as M\nf x = M.make x -- -> external"),
  syntaxError: using("g x = x\nbroken = = 1\nf x = g x -- -> g"),
});

describe("Haskell", () => {
  it("calls what is composed, mapped or local", () =>
    expectCalls(
      using(`f = items . make -- -> src/App/Shop.hs::items, src/App/Shop.hs::make
g xs = map make xs -- -> ?src/App/Shop.hs::make
h x = make x -- -> h.make
  where make y = y`),
    ));
});

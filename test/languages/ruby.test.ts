import { expectCalls } from "../support/expect-calls";
import { describeScenarios } from "./scenarios";

const shop = {
  "lib/s.rb": `
    module Shop
      class Cart
        def total; end
        def pay; end
      end
      class Gift < Cart; end
      class Bill
        def total; end
      end
      def self.make = Cart.new
    end`,
};
const using = (code: string) => ({ ...shop, "a.rb": `require "s"\n${code}` });

describeScenarios("Ruby", {
  sameFile: using("def f = g # -> g\ndef g; end"),
  acrossFiles: using("Shop.make # -> lib/s.rb::Shop.make"),
  aliasedImport: using("S = Shop\nS.make # -> lib/s.rb::Shop.make"),
  constructed: using("c = Shop::Cart.new\nc.total # -> lib/s.rb::Shop.Cart.total"),
  declared: "declared types",
  returned: using("Shop.make\n.total # -> lib/s.rb::Shop.Cart.total"),
  inherited: using("g = Shop::Gift.new\ng.total # -> lib/s.rb::Shop.Cart.total"),
  override: using("class A\ndef f = g # -> ?A.g, ?B.g\ndef g; end\nend\nclass B < A\ndef g; end\nend"),
  sameName: using("all = [Shop::Bill.new]\nall.each(&:total) # -> lib/s.rb::Shop.Bill.total"),
  shadowing: using("def g; end\ndef f\ng = 1\ng # -> no site\nend"),
  library: using("Time.total # -> external"),
  syntaxError: using("def g; end\ndef broken\nx = = 1\nend\ndef f = g # -> g"),
});

describe("Ruby", () => {
  it("joins the parts of a class, and follows mixins, attributes and what a constructor is given", () =>
    expectCalls(
      using(`module Loud
          def shout; end
        end
        class Shop::Cart
          include Loud
          attr_reader :bill
          def initialize(bill) = @bill = bill
          def f
            shout # -> Loud.shout
            pay # -> lib/s.rb::Shop.Cart.pay
            @bill.total # -> ?lib/s.rb::Shop.Bill.total
          end
        end
        Shop::Cart.new(Shop::Bill.new)`),
    ));
});

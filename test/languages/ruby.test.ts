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

  it("keeps a class's own method apart from its instances' of that name", () =>
    expectCalls({
      "a.rb": `
        class Tag
          def self.parse
            tag = new # -> ?Tag.initialize, ?Loop.initialize
            tag.parse # -> ?Tag.parse, ?Loop.parse
          end
          def initialize; end
          def parse; end
        end
        class Loop < Tag
          def initialize; end
          def parse = super # -> Tag.parse
        end
        Loop.parse # -> Tag.parse#self`,
    }));

  it("takes a receiver that nothing reaches for the class that it is named after", () =>
    expectCalls(
      using(`class Till
          def add_up; end
          def ring; end
          def start; end
        end
        def f(cart, old_bill, other, third, fourth, bills)
          cart.total # -> ?lib/s.rb::Shop.Cart.total
          old_bill.total # -> ?lib/s.rb::Shop.Bill.total
          bills.map(&:total) # -> ?lib/s.rb::Shop.Bill.total
          cart.total(1) # -> unresolved
          other.add_up # -> ?Till.add_up
          third.ring # -> ?Till.ring
          fourth.start # -> unresolved
        end`),
    ));

  it("takes what a class's own method gives for an instance, and counts no block among the arguments", () =>
    expectCalls({
      "a.rb": `
        class User
          def self.current = Thread.current[:user]
          def allowed?(action, &block); end
        end
        class Role < Record
          def allowed?(action); end
        end
        def f(user)
          User.current
            .allowed?(:edit) # -> ?User.allowed?
          user.allowed?(:edit) # -> ?User.allowed?
        end`,
    }));

  it("follows what a module mixes into its host, and runs the hooks of that module alone", () =>
    expectCalls({
      "a.rb": `
        module Walking
          def leaf?; end
        end
        module Tree
          def self.included(base)
            base.send :include, Walking
          end
        end
        module Forest
          include Tree # -> Tree.included
        end
        class Node
          include Forest # -> no target
          def self.inherited(heir); end
          def f = leaf? # -> Walking.leaf?
        end
        class Root < Node; end # -> Node.inherited`,
    }));

  it("finds the methods of a mixin that a library mixes in, and those added to core classes", () =>
    expectCalls({
      "a.rb": `
        class String
          def slug; end
        end
        module Labels
          def caption(key); end
          def image_tag(name)
            super # -> external
          end
        end
        class Builder
          def link_to(text); end
        end
        module PagesHelper
          def f
            "a b".slug # -> ?String.slug
            caption(:new) # -> ?Labels.caption
            I18n.caption(:new) # -> external
            link_to("a") # -> external
          end
        end`,
    }));

  it("runs a class's own new", () =>
    expectCalls({ "a.rb": "class Mail\ndef self.new; end\nend\nMail.new # -> Mail.new, Mail" }));

  it("follows a method that is taken by name, and a class check before &&", () =>
    expectCalls(
      using(`class Form
          def name; end
          def f(x)
            self.class.name # -> nothing
            x.is_a?(Shop::Bill) && x.total # -> lib/s.rb::Shop.Bill.total
            later = method(:name)
            later.call # -> Form.name
          end
        end`),
    ));

  it("follows delegation, class checks, and what a bare super and tap pass on", () =>
    expectCalls(
      using(`module Sold
          module ClassMethods
            def sell; end
          end
        end
        class Base
          def initialize(thing) = thing.total # -> ?lib/s.rb::Shop.Bill.total
        end
        class Order < Base
          include Sold
          sell # -> Sold.ClassMethods.sell
          delegate :pay, to: :held
          def initialize(thing) = super
          def held = @held ||= Shop::Cart.new
          def f(x)
            pay # -> lib/s.rb::Shop.Cart.pay
            x.total if x.is_a?(Shop::Cart) # -> lib/s.rb::Shop.Cart.total
            case x
            when Shop::Bill then x.total # -> lib/s.rb::Shop.Bill.total
            end
            held.tap do |y|
              y.total # -> lib/s.rb::Shop.Cart.total
            end
          end
        end
        Order.new(Shop::Bill.new)`),
    ));
});

import { expectCalls } from "../support/expect-calls";
import { describeScenarios } from "./scenarios";

const NO_METHODS = "methods";

describeScenarios("C", {
  sameFile: { "a.c": "static void g(void) {}\nvoid f(void) { g(); } // -> g", "b.c": "static void g(void) {}" },
  acrossFiles: {
    "b.h": "API int g(int n);",
    "b.c": "int g(int n) { return n; }",
    "a.c": `#include "b.h"\nvoid f(void) { g(1); } // -> b.c::g`,
  },
  aliasedImport: {
    "b.h": "#define old g\n",
    "b.c": "void g(void) {}",
    "a.c": `#include "b.h"\nvoid f(void) { old(); } // -> b.c::g`,
  },
  constructed: NO_METHODS,
  declared: {
    "a.c":
      "typedef struct { void (*run)(void); } ops;\nvoid g(void) {}\nops all = { .run = g };\nvoid f(ops *o) { o->run(); } // -> ?g",
  },
  returned: NO_METHODS,
  inherited: NO_METHODS,
  override: NO_METHODS,
  sameName: NO_METHODS,
  shadowing: { "a.c": "void g(void) {}\nvoid f(void (*g)(void)) { g(); } // -> unresolved" },
  library: { "a.c": `int puts(const char *);\nvoid f(void) { puts("a"); } // -> external` },
  syntaxError: { "a.c": "void g(void) {}\nvoid broken(void) { x = = ; }\nvoid f(void) { g(); } // -> g" },
});

const shop = {
  "s.h": `
    namespace shop {
    class SHOP_EXPORT Cart { public: Cart(int n); virtual void pay(); int total() const; };
    class SHOP_EXPORT Gift : public Cart { public: void pay() override {} };
    struct Bill { int total() { return 1; } };
    std::unique_ptr<Cart> make();
    }`,
  "s.cc": `
    namespace shop {
    Cart::Cart(int n) {}
    void Cart::pay() {}
    int Cart::total() const { return 0; }
    std::unique_ptr<Cart> make() { return nullptr; }
    }`,
};
const using = (code: string) => ({ ...shop, "a.cc": `#include "s.h"\nusing namespace shop;\n${code}` });

describeScenarios("C++", {
  sameFile: using("void g(int) {}\nvoid g(Bill) {}\nvoid f() { g(1); } // -> g#(int)"),
  acrossFiles: using("void f() { shop::make(); } // -> s.cc::make"),
  aliasedImport: using("namespace s = shop;\nvoid f() { s::make(); } // -> s.cc::make"),
  constructed: using(
    "void f() { auto* c = new Cart(1); // -> s.cc::Cart.constructor\nc->pay(); } // -> ?s.cc::Cart.pay, ?s.h::Gift.pay",
  ),
  declared: using("void f(const std::vector<Cart*>& all) { all[0]->total(); } // -> s.cc::Cart.total"),
  returned: using("void f() { make()\n->total(); } // -> s.cc::Cart.total"),
  inherited: using("void f(Gift& g) { g.total(); } // -> s.cc::Cart.total"),
  override: using("void f(Cart* c) { c->pay(); } // -> ?s.cc::Cart.pay, ?s.h::Gift.pay"),
  sameName: using("struct A { Bill b GUARDED_BY(lock); void f() { b.total(); } }; // -> s.h::Bill.total"),
  shadowing: using("void f(void (*make)()) { make(); } // -> unresolved"),
  library: using("void f(std::string s) { s.total(); } // -> external"),
  syntaxError: using("void g() {}\nvoid broken() { x = = ; }\nvoid f() { g(); } // -> g"),
});

describe("C and C++", () => {
  it("call what a macro calls, from wherever it is used", () =>
    expectCalls({
      "m.h": "#define INNER(x) g(x)\n#define OUTER(x) do { INNER(x); } while (0)\n",
      "g.c": "void g(int x) {}",
      "a.cc": "void f() { OUTER(1); } // -> m.h::OUTER, ?g.c::g",
    }));

  it("construct the fields that a constructor lists, but no pointer and no plain copy", () =>
    expectCalls({
      "a.cc": `
        struct Lock { Lock(int tries) {} };
        struct Pool {
          Pool(Lock* shared, const Lock& model)
            : own_(3), // -> Lock.constructor
              shared_(shared), // -> no target
              copy_(model) {} // -> no target
          Lock own_;
          Lock* shared_;
          Lock copy_;
        };`,
    }));

  it("follow an iterator whose type is written out, and choose an overload by what is constant", () =>
    expectCalls({
      "a.cc": `
        struct Row {
          int at(int n) { return n; }
          long at(long n) const { return n; }
          int first() const { return at(unknown); } // -> Row.at#(long)
        };
        void f(std::vector<Row*>& rows, Row& open, const Row& shut) {
          for (std::vector<Row*>::iterator i = rows.begin(); ; ) (*i)->first(); // -> Row.first
          open.at(unknown); // -> Row.at#(int)
          shut.at(unknown); // -> Row.at#(long)
        }`,
    }));

  it("read every branch of a condition, and the first of those that split a statement", () =>
    expectCalls({
      "a.c": `
        void g(void) {} void h(void) {}
        #ifdef WIDE
        void f(long n) {
        #else
        void f(int n) {
        #endif
        #if A
          g(); // -> g
        #else
          h(); // -> h
        #endif
        }`,
    }));
});

describe("C++ objects", () => {
  it("run operators, copies and conversions, which pointers do not", () =>
    expectCalls({
      "a.cc": `
        struct Text {
          Text(const char* letters) {}
          Text(const Text& other) {}
          Text& operator=(const Text& other) { return *this; }
          Text& operator=(Text&& other) { return *this; }
          char operator[](int at) const { return 0; }
        };
        struct Other {};
        bool operator==(const Text& a, const Text& b) { return true; }
        void show(const Text& text) {}
        Text make();
        struct Page {
          Text title;
          Text* next;
          Text f(Text a, Text* p, Other o) {
            show("hello"); // -> show, ?Text.constructor#(char)
            show(a); // -> show
            title = a; // -> Text.operator=#(Text)
            a = make(); // -> Text.operator=#(Text)#2
            next = p; // -> no target
            a[0]; // -> Text.operator[]
            p[0]; // -> no site
            a == title; // -> operator==
            p == next; // -> no target
            o == o; // -> no target
            return title; // -> Text.constructor#(Text)
          }
        };`,
    }));

  it("are made and called in macros", () =>
    expectCalls({
      "a.cc": `
        struct Timer { Timer(int id) {} };
        struct Clock { int start() { return 0; } };
        Clock* the_clock;
        #define TIMED() Timer timer(the_clock->start());
        void f() {
          TIMED(); // -> TIMED, ?Timer.constructor, ?Clock.start
        }`,
    }));
});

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

  it("run free operators, and those of results, inferred locals and conditions", () =>
    expectCalls({
      "a.cc": `
        struct Rule {
          explicit operator bool() const { return true; }
          int operator()(int n) const { return n; }
        };
        Rule operator+(const Rule& a, const Rule& b) { return a; }
        Rule operator""_rule(const char* text, size_t size) { return {}; }
        std::ostream& operator<<(std::ostream& out, const Rule& rule) { return out; }
        Rule digit() { return {}; }
        Rule* lookUp() { return nullptr; }
        void f(std::ostream& out, Rule rule) {
          digit() + digit(); // -> digit, operator+
          lookUp() + 1; // -> lookUp
          auto made = digit();
          auto found = lookUp();
          if (made) {} // -> Rule.operator bool
          if (!made) {} // -> Rule.operator bool
          if (found) {} // -> no target
          static_cast<bool>(rule); // -> Rule.operator bool
          out << rule; // -> operator<<
          out << 3; // -> no target
          rule(1); // -> Rule.operator
          "a"_rule; // -> ?operator""_rule
        }`,
    }));

  it("are reached through the project's own smart pointers, which a plain pointer to one is not", () =>
    expectCalls({
      "a.cc": `
        template <class T> struct Ref {
          T* operator->() const { return held; }
          void reset() {}
          T* held;
        };
        struct Row { void save() {} };
        typedef Ref<Row> RowRef;
        void f(RowRef row, RowRef* out) {
          row->save(); // -> Ref.operator->, Row.save
          out->reset(); // -> Ref.reset
        }`,
    }));

  it("choose an overload by a prototype's default, an enumerator, and what a field points to", () =>
    expectCalls({
      "a.h": `
        enum Mode { FAST };
        struct Row {
          Row(char letter);
          Row(const std::string& text, Mode mode = FAST);
          void set(Mode mode) {}
          void set(const char* name) {}
          int at(int n) { return n; }
          long at(long n) const { return n; }
        };
        struct Table {
          void f() const;
          std::shared_ptr<Row> open;
          const Row* shut;
        };`,
      "a.cc": `
        Row::Row(char letter) {}
        Row::Row(const std::string& text, Mode mode) {}
        void Table::f() const {
          Row row("ab"); // -> Row.constructor#(std::string,Mode)
          row.set(FAST); // -> a.h::Row.set#(Mode)
          open->at(unknown); // -> a.h::Row.at#(int)
          shut->at(unknown); // -> a.h::Row.at#(long)
        }`,
    }));

  it("are found in a namespace that a macro opens, as lower-case bases, and from a friend", () =>
    expectCalls({
      "lib.h": `
        #define LIB_NAMESPACE lib
        #define LIB_BEGIN namespace LIB_NAMESPACE {
        #define LIB_END }
        LIB_BEGIN
        struct sink { sink(int level) {} void flush() {} };
        LIB_END
        void done();`,
      "a.cc": `
        struct file_sink : lib::sink {
          file_sink() : sink(1) {} // -> ?lib.h::sink.constructor
          friend void close(lib::sink& s) { s.flush(); } // -> lib.h::sink.flush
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

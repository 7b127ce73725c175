import { expectCalls } from "../support/expect-calls";

const page = `
  class Page {
    fun title() {}
    fun body(fill: Body.() -> Unit) {}
  }
  class Body {
    fun text() {}
    fun title(size: Int) {}
  }
  typealias Filling = Page.() -> Unit
  fun page(fill: Filling) {}
  fun text() {}`;

describe("Kotlin", () => {
  it("looks for a bare name in the receivers of the blocks around it, innermost first", () =>
    expectCalls({
      "page.kt": page,
      "a.kt": `
        fun f() = page {
          text() // -> page.kt::text
          body {
            text() // -> page.kt::Body.text
            this.text() // -> page.kt::Body.text
            title(1) // -> page.kt::Body.title
            title() // -> page.kt::Page.title
            listOf(1).forEach { text() } // -> page.kt::Body.text
          }
        }`,
    }));

  it("finds the extensions of a library's types, from each other and from lambdas", () =>
    expectCalls({
      "a.kt": `
        fun String.quoted() = this
        fun Int.quoted() = this
        val String.isLong get() = true
        fun String.twice() = quoted() // -> String.quoted
        fun f(names: List<String>, name: String) {
          names.map { it.quoted() } // -> String.quoted
          name.isLong // -> String.isLong
        }`,
    }));

  it("follows negated calls, destructuring and delegates", () =>
    expectCalls({
      "a.kt": `
        class Boat {
          fun floats() = true
        }
        data class Berth(val number: Int, val boat: Boat)
        class Lent {
          operator fun getValue(owner: Any?, name: Any?): Boat = Boat()
        }
        fun f(berth: Berth, lent: Lent) {
          if (!berth.boat.floats()) return // -> Boat.floats
          val (_, boat) = berth
          boat.floats() // -> Boat.floats
          val borrowed by lent // -> Lent.getValue
          borrowed.floats() // -> Boat.floats
        }`,
    }));

  it("lets no parameter hide a function or a property where it is not seen", () =>
    expectCalls({
      "a.kt": `
        class Raw {
          fun close() {}
        }
        class Wrapped(raw: Raw) {
          fun close() {}
        }
        class Writer(out: Raw) {
          val first = out.close() // -> Raw.close
          val out = Wrapped(out)
          fun close() = out.close() // -> Wrapped.close
          fun tag(name: String) {}
          fun mark(tag: String) = tag(tag) // -> Writer.tag
        }`,
    }));

  it("prefers the overload that needs no default, and one that takes a star projection by its class", () =>
    expectCalls({
      "a.kt": `
        fun copy(size: Int) {}
        fun copy(size: Int, depth: Int = 0) {}
        fun add(type: Class<*>) {}
        fun add(name: String) {}
        fun f(type: Class<*>) {
          copy(1) // -> copy#(Int)
          add(type) // -> add#(Class)
        }`,
    }));

  it("follows smart casts of this and of a path, comparisons, and an extension of an outside base", () =>
    expectCalls({
      "a.kt": `
        import android.Context
        import android.Activity
        open class Shape
        class Box : Shape() {
          fun open() {}
          operator fun compareTo(other: Box): Int = 0
          operator fun contains(item: Int): Boolean = true
        }
        class Shelf(val top: Shape)
        context(shelf: Shelf)
        fun price() = $$"$5"
        fun Shape.show() = when (this) {
          is Box -> open() // -> Box.open
          else -> {}
        }
        fun f(shelf: Shelf, box: Box) {
          if (shelf.top is Box) shelf.top.open() // -> Box.open
          val less = box < box // -> Box.compareTo
          val holds = 1 in box // -> Box.contains
        }
        fun Context.toast() {}
        class Screen : Activity() {
          fun start() = toast() // -> Context.toast
        }`,
    }));
});

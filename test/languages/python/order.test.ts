import { expectCalls } from "../../support/expect-calls";

describe("what the order of Python's code shows", () => {
  it("gives a module's variable its last value, in the module's own statements alone", () =>
    expectCalls({
      "a.py": `
        def f(): pass
        def g(): pass
        def h(): pass
        run = f
        run()  # -> f
        run = g
        if input():
            run = h
        run()  # -> ?g, ?h
        def later():
            run()  # -> ?f, ?g, ?h
        hook = f
        hook = g
        def swap():
            global hook
            hook = h
        hook()  # -> ?f, ?g, ?h
      `,
    }));

  it("calls what the statement before has stored", () =>
    expectCalls({
      "a.py": `
        def f(): pass
        def g(): pass
        table = {"a": f}
        table["a"] = g
        table["a"]()  # -> g
        table["a"]()  # -> ?f, ?g
      `,
    }));

  it("moves the items of a tuple that is sliced", () =>
    expectCalls({
      "a.py": `
        def f(): pass
        def g(): pass
        def h(): pass
        def main(n):
            steps = (f, g, h)
            steps[1:][0]()  # -> g
            steps[n:][0]()  # -> ?f, ?g, ?h
            for step in steps[:2]:
                step()  # -> ?f, ?g
      `,
    }));
});

import type { ViewControl, ViewRequest } from "../model/views";
import type { Provenance } from "../model/graph";

/** Reads the user's choices from a request, and collects the controls that the page offers for them. */
export class Controls {
  readonly all: ViewControl[] = [];

  constructor(readonly request: ViewRequest) {}

  /** `labels` has a label for each value. A request with any other value gets the default. */
  choice<Value extends string>(
    key: string,
    label: string,
    labels: Record<Value, string>,
    byDefault: NoInfer<Value>,
  ): Value {
    const chosen = this.request.options?.[key];
    const value = chosen !== undefined && Object.hasOwn(labels, chosen) ? (chosen as Value) : byDefault;
    const choices = Object.entries<string>(labels).map(([value, label]) => ({ value, label }));
    this.all.push({ key, label, value, choices });
    return value;
  }

  depth(byDefault: number): number {
    const depths = Object.fromEntries(["1", "2", "3", "4", "5"].map((depth) => [depth, depth]));
    return Number(this.choice("depth", "Depth", depths, String(byDefault)));
  }

  provenance(byDefault: Provenance = "any"): Provenance {
    return this.choice("provenance", "Edges", { any: "All", static: "Static", runtime: "Runtime" }, byDefault);
  }

  /** Whether to show a matrix, as is best where a drawing would be a tangle. */
  isMatrix(isTangled: boolean): boolean {
    return (
      this.choice("form", "As", { drawing: "Drawing", matrix: "Matrix" }, isTangled ? "matrix" : "drawing") === "matrix"
    );
  }

  showsTests(byDefault: boolean): boolean {
    return (
      this.choice("tests", "Tests", { shown: "Shown", hidden: "Hidden" }, byDefault ? "shown" : "hidden") === "shown"
    );
  }
}

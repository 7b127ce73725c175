/** A module that imports by name keeps its plugins in a table of dotted names, and calls them through their base class. */
import type { Framework } from "../framework";
import { dottedValue, leavesOf, readDotted } from "../support/python";

const LOADERS = ["importlib", "import_module", "import_string", "resolve_name"];

export const pythonPlugins: Framework = {
  name: "importlib",
  family: "python",
  packages: ["importlib", "pkgutil", "django.utils.module_loading", "werkzeug.utils"],
  file(module, wire) {
    if (module.isTest || !LOADERS.some((name) => module.member(name).exists)) return;
    for (const table of module.members.filter(
      ({ kind, name }) => kind === "variable" && /^_?[A-Z][A-Z\d_]*$/.test(name),
    )) {
      for (const leaf of leavesOf(table.held).filter(({ text }) => text?.includes("."))) {
        const plugin = dottedValue(leaf, wire);
        // Any other string may only look like a dotted name, so none is said to be missing.
        if (plugin.kind !== "class" && plugin.kind !== "function") continue;
        readDotted(leaf, wire, table);
        const [, ...bases] = plugin.lineage;
        for (const method of bases.length > 0 ? plugin.keys.map((name) => plugin.member(name)) : [])
          if (
            method.kind === "function" &&
            method.parent.lineage.slice(1).some((base) => base.member(method.name).exists)
          )
            wire.link("dotted-name", method, { from: table });
      }
    }
  },
};

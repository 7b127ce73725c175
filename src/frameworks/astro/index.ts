/** Astro, whose pages and endpoints are the files below `src/pages`. */
import type { Framework } from "../framework";
import { addExportedMethods, pathInPackageOf, pathOfSteps } from "../support/file-routes";

export const astro: Framework = {
  name: "astro",
  title: "Astro",
  family: "typescript",
  file(module, wire) {
    const mayBeFound = /(?:^|\/)src\/(?:pages\/|middleware[./])/.test(module.file);
    const place = mayBeFound ? pathInPackageOf("astro", module.file, wire) : undefined;
    if (place === undefined) return;
    const [, top, ...steps] = place.replace(/(?:\/index)?\.\w+$/, "").split("/");
    const [path, scope] = [pathOfSteps(steps), `astro ${module.file.slice(0, -place.length)}`];
    if (top === "middleware") {
      wire.entry("hook", module.get("onRequest"), "middleware");
      wire.guard(scope, module.get("onRequest").unwrapped);
    } else if (steps.some((step) => step.startsWith("_"))) return;
    else if (place.endsWith(".astro")) {
      const [handler, through] = [module.get("default"), module.get("getStaticPaths").unwrapped];
      wire.route({ kind: "page", methods: ["GET"], path, handler, through, scope, at: handler });
    } else addExportedMethods(module, path, "ALL", scope, wire);
  },
};

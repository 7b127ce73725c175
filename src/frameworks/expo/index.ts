/** Expo Router, whose screens are the files below `app`. */
import type { Framework } from "../framework";
import { addExportedMethods, handlerIn, layoutsAround, pathInPackageOf, pathOfSteps } from "../support/file-routes";

const MAY_BE_ROUTED = /(?:^|\/)app\//;
/** A platform's own version of a screen has the same path. */
const ROUTED = /^(?:src\/)?app\/(.+?)(?:\.(?:ios|android|native|web))?\.[jt]sx?$/;
const LAYOUTS = ["_layout.tsx", "_layout.jsx", "_layout.ts", "_layout.js"];
const HOOKS = ["ErrorBoundary", "generateStaticParams", "loader", "redirectSystemPath"];

export const expoRouter: Framework = {
  name: "expo-router",
  title: "Expo Router",
  family: "typescript",
  file(module, wire) {
    const place = MAY_BE_ROUTED.test(module.file) ? pathInPackageOf("expo-router", module.file, wire) : undefined;
    const steps = module.isTest ? undefined : ROUTED.exec(place ?? "")?.[1]!.split("/");
    if (!steps) return;
    const name = steps.pop()!;
    const own = name.replace(/\+api$/, "");
    const [path, scope] = [
      pathOfSteps(own === "index" ? steps : [...steps, own]),
      `expo ${module.file.slice(0, -place!.length)}`,
    ];
    for (const hook of HOOKS) wire.entry("hook", module.get(hook), hook);
    wire.entry("hook", module.member("unstable_settings"), "settings");
    const screen = module.get("default");
    if (own !== name) addExportedMethods(module, path, "default", scope, wire);
    else if (name === "_layout" || name.startsWith("+")) wire.entry("hook", screen, name.slice(1));
    else if (screen.exists) {
      const through = layoutsAround(module, LAYOUTS, wire);
      wire.route({ kind: "page", methods: ["GET"], path, scope, through, ...handlerIn(module, screen) });
    }
  },
};

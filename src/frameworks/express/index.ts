/** Express. `use` mounts what is a router, and takes the rest as middleware for the routes that come after it. */
import { HOLE } from "../../model/wiring";
import type { Call, Framework, Value, Wire } from "../framework";
import { colonPath, itsReceiver } from "../support/javascript";
import { HTTP_METHODS, textsIn } from "../support/paths";

const ROUTER =
  "{express(),express-promise-router(),express{,-serve-static-core}.{Router,IRouter,Express,Application}()}";
const METHOD = `{${HTTP_METHODS.join()},all}`;
/** With no type and no caller, only its name says that a parameter is a router. */
const NAMES_A_ROUTER = /^(?:app|router)$/;

export const express: Framework = {
  name: "express",
  title: "Express",
  family: "typescript",
  packages: ["express"],
  gives: { [`{${ROUTER},${ROUTER}.route()}.{use,set,disable,enable,param,${METHOD}}()`]: itsReceiver },
  calls: {
    [`{${ROUTER},<parameter>}.${METHOD}`](call, wire) {
      const { receiver, args } = call;
      if (receiver.is(ROUTER) || NAMES_A_ROUTER.test(receiver.name))
        addRoutes(call, receiver, call.arg(0), args.slice(1), wire);
    },
    [`${ROUTER}.route().${METHOD}`](call, wire) {
      for (const route of call.receiver.madeBy(`${ROUTER}.route`))
        addRoutes(call, route.receiver, route.arg(0), call.args, wire);
    },
    [`${ROUTER}.use`](call, wire) {
      const { receiver: parent, args } = call;
      const written = textsIn(call.arg(0));
      const handlers = args.slice(Number(written.length > 0)).flatMap(({ items }) => items);
      const routers = handlers.filter((each) => each.is(ROUTER));
      const through = handlers.filter((each) => !routers.includes(each) && !isErrorHandler(each));
      const isPrefixUnknown = args.length > 1 && call.arg(0).is("{process.env.*,<parameter>}");
      for (const prefix of written.length > 0 ? written.map(colonPath) : [isPrefixUnknown ? `/${HOLE}` : ""]) {
        for (const child of routers) wire.mount({ child, parent, prefix, through });
        if (routers.length === 0) wire.guard(parent, through, { prefix, ordered: true });
      }
      for (const handler of handlers.filter(isErrorHandler)) wire.entry("hook", handler);
    },
    [`${ROUTER}.param`]: (call, wire) => wire.entry("hook", call.arg(1), call.arg(0).text),
  },
};

/** `app.get("name")`, with no handler, reads a setting. */
function addRoutes(call: Call, scope: Value, paths: Value, given: Value[], wire: Wire): void {
  const through = given.flatMap(({ items }) => items);
  const handler = through.pop();
  const methods = call.name === "all" ? [] : [call.name];
  for (const path of handler ? textsIn(paths) : [])
    wire.route({ methods, path: colonPath(path), handler: handler!, through, scope });
}

/** Express tells one by its four parameters. */
function isErrorHandler(handler: Value): boolean {
  return handler.parameters.length === 4 && handler.madeBy().length === 0;
}

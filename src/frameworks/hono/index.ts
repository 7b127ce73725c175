/** Hono, with its OpenAPI variant. */
import { HOLE } from "../../model/wiring";
import type { Call, Framework, Value, Wire } from "../framework";
import { colonPath, itsReceiver } from "../support/javascript";
import { asSegments, fromBraces, HTTP_METHODS, textOr, textsIn } from "../support/paths";

const APP = "{hono{,/tiny,/quick}.Hono,@hono/zod-openapi.OpenAPIHono}(){,.basePath()}";
const CLIENT = "hono/{client.hc,testing.testClient}()";
const METHOD = `{${HTTP_METHODS.join()},all}`;

export const hono: Framework = {
  name: "hono",
  title: "Hono",
  family: "typescript",
  packages: ["hono", "@hono"],
  gives: { [`${APP}.{use,on,route,openapi,onError,notFound,${METHOD}}()`]: itsReceiver },
  calls: {
    [`${APP}.${METHOD}`](call, wire) {
      const given = call.args.slice(Number(call.arg(0).text !== undefined));
      if (call.arg(0).text !== undefined)
        addRoutes(call, call.name === "all" ? [] : [call.name], call.arg(0).texts, given, wire);
      // A method with no path goes on with the path before it.
      for (const next of call.arg(0).text === undefined ? [] : call.chained) {
        if (!HTTP_METHODS.includes(next.name) || next.arg(0).text !== undefined) break;
        addRoutes(next, [next.name], call.arg(0).texts, next.args, wire, next);
      }
    },
    [`${APP}.on`]: (call, wire) =>
      addRoutes(call, textsIn(call.arg(0)), textsIn(call.arg(1)), call.args.slice(2), wire),
    [`${APP}.openapi`](call, wire) {
      const route = call.arg(0).madeBy("@hono/zod-openapi.createRoute")[0]?.arg(0) ?? call.arg(0);
      const [methods, through] = [route.get("method").texts, route.get("middleware").items];
      for (const path of route.get("path").texts)
        wire.route({
          methods,
          path: asSegments(fromBraces(path)),
          handler: call.arg(1),
          through,
          scope: call.receiver,
        });
    },
    [`${APP}.route`](call, wire) {
      const child = call.arg(1).madeBy(`${APP}.basePath`)[0]?.receiver ?? call.arg(1);
      wire.mount({ child, parent: call.receiver, prefix: colonPath(textOr(call.arg(0), "")) });
    },
    [`${APP}.basePath`]: (call, wire) =>
      wire.mount({ child: call, parent: call.receiver, prefix: colonPath(textOr(call.arg(0), "")) }),
    [`${APP}.use`](call, wire) {
      const path = call.arg(0).text;
      const prefix = colonPath(path?.replace(/\*$/, ""));
      wire.guard(call.receiver, call.args.slice(Number(path !== undefined)), { prefix, ordered: true });
    },
    [`${APP}.{onError,notFound}`]: (call, wire) => wire.entry("hook", call.arg(0)),
    [`${CLIENT}.**.{${HTTP_METHODS.map((each) => `$${each}`).join()}}`](call, wire) {
      for (const path of call.receiver.paths) {
        const steps = path
          .replace(/^.*?\(\)/, "")
          .replace(/\.index$/, "")
          .replace(/\.:[^.]*/g, `.${HOLE}`);
        wire.request(call.name.slice(1), HOLE + (steps.replaceAll(".", "/") || "/"));
      }
    },
    [`${APP}.request`](call, wire) {
      for (const url of call.arg(0).texts) wire.request(call.arg(1).get("method").text ?? "GET", url);
    },
  },
};

function addRoutes(call: Call, methods: string[], paths: string[], given: Value[], wire: Wire, at?: Call): void {
  const [handler, through] = [given.at(-1), given.slice(0, -1)];
  for (const path of handler ? paths : [])
    wire.route({ methods, path: colonPath(path), handler: handler!, through, scope: call.receiver, at });
}

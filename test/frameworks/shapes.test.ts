import { FRAMEWORKS } from "../../src/frameworks/registry";
import { asSegments, fromColons, VERBS } from "../../src/frameworks/support/paths";
import type { Framework } from "../../src/frameworks/framework";
import { expectWiring } from "../support/expect-wiring";

const ROUTER = "{harbour(),harbour.Router(),<parameter>}";
const pathOf = (text = "") => asSegments(fromColons(text));

/** A made-up framework with each shape that the manual describes. */
const harbour: Framework = {
  name: "harbour",
  family: "typescript",
  packages: ["harbour"],
  calls: {
    [`${ROUTER}.${VERBS}`](call, wire) {
      const [path, ...through] = call.args;
      const ifMounted = call.receiver.is("<parameter>");
      const handler = through.pop();
      if (handler)
        wire.route({
          methods: [call.name],
          path: pathOf(path!.text),
          handler,
          through,
          scope: call.receiver,
          ifMounted,
        });
    },
    [`${ROUTER}.use`](call, wire) {
      if (call.args.length === 1) wire.guard(call.receiver, call.args, { ordered: true });
      else wire.mount({ child: call.arg(0), parent: call.receiver, prefix: call.arg(1).get("prefix").text });
    },
    "harbour.group": (call, wire) => wire.mount({ child: call, parent: call.enclosing, prefix: call.arg(0).text }),
    "harbour.on": (call, wire) =>
      wire.route({ path: pathOf(call.arg(0).text), handler: call.arg(1), scope: call.enclosing }),
    "harbour.Page"(call, wire) {
      const path = pathOf(call.arg(0).get("path").text);
      const [element] = call.arg(0).get("element").madeBy();
      wire.mount({ child: call, parent: call.enclosing, prefix: path });
      if (element) wire.route({ kind: "page", methods: ["GET"], path, handler: element.callee, scope: call.enclosing });
    },
    "harbour.ask"(call, wire) {
      for (const url of call.arg(0).texts) wire.request(call.arg(1).get("method").text ?? "GET", url);
    },
  },
  annotations: {
    "harbour.Get"(annotation, handler, wire) {
      const prefix = handler.parent.annotations("harbour.Controller")[0]?.arg(0).text;
      wire.route({ methods: ["GET"], path: pathOf(prefix) + pathOf(annotation.arg(0).text), handler });
    },
  },
  file(module, wire) {
    const path = /^app(\/.*)\/route\.ts$/.exec(module.file)?.[1];
    if (path) wire.route({ methods: ["GET"], path, handler: module.get("GET"), at: module.get("GET") });
  },
};

describe("the shapes that rules can describe", () => {
  before(() => void (FRAMEWORKS as Framework[]).push(harbour));
  after(() => void (FRAMEWORKS as Framework[]).pop());

  it("routers, plugins, middleware in order, and handlers in place", () =>
    expectWiring(
      {
        "routes.js": `
          const router = require("harbour").Router();
          function check() {}
          function add() {}
          const caught = (handler) => (request) => handler(request);
          router.get("/open", caught(add));
          const RULES = { berth: 1 };
          const valid = (rules) => (request) => rules;
          router.put("/open", valid(RULES), add); // => http:add, middleware:valid, &middleware:RULES
          router.use(check);
          router.post(["/:id"][0], async () => {
            add(); // => add
          });
          module.exports = router;`,
        "app.ts": `
          import make from "harbour";
          import router from "./routes";
          function list() {}
          function plugin(server) { server.get("/", list); }
          export function other(map) { map.get("/x", list); }
          const app = make();
          app.use(router, { prefix: "/api" });
          app.use(plugin, { prefix: "/plugged" });`,
      },
      [
        "GET /api/open -> routes.js::add [routes.js::caught]",
        "PUT /api/open -> routes.js::add [routes.js::valid]",
        "POST /api/{id} -> in place [routes.js::check]",
        "GET /plugged -> app.ts::list",
      ],
    ));

  it("annotations, blocks, elements and files", () =>
    expectWiring(
      {
        "kilns.ts": `
          import { Controller, Get, group, on } from "harbour";
          @Controller("kilns")
          export class Kilns {
            @Get(":id")
            show() {}
          }
          function fire() {}
          group("/a", () => group("/b", () => on("c", fire)));`,
        "pages.tsx": `
          import { Page } from "harbour";
          function Kiln() {}
          export const pages = <Page path="kilns"><><Page path=":id" element={<Kiln />} /></></Page>;`,
        "app/up/route.ts": "export async function GET() {}",
      },
      [
        "GET /kilns/{id} -> kilns.ts::Kilns.show",
        "ANY /a/b/c -> kilns.ts::fire",
        "page /kilns/{id} -> pages.tsx::Kiln",
        "GET /up -> app/up/route.ts::GET",
      ],
    ));

  it("a client in another language, through its own wrappers", () =>
    expectWiring({
      "app.py": `
        from fastapi import FastAPI
        app = FastAPI()
        @app.put("/api/boats/{id}")
        def save(id): pass`,
      "client.ts": `
        import { ask } from "harbour";
        const urls = { boat: (id: string) => \`/boats/\${id}\` };
        const send = (method: string, path: string) => ask("/api" + path, { method });
        export function save(id: string) {
          return send("PUT", urls.boat(id)); // => http:PUT /api/boats/{id}
        }`,
    }));

  it("strings and lists that are made of themselves", () =>
    expectWiring({
      "loop.ts": `
        import { ask } from "harbour";
        export function grow(more: boolean) {
          let url = "/a";
          while (more) url = \`\${url}\${url}\`;
          ask(url); // => nothing
          const urls = ["/b"];
          urls.push(...urls);
          for (const each of urls) ask(each); // => nothing
        }`,
    }));
});

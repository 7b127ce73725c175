import { expectWiring } from "../support/expect-wiring";

const HEAD = `
  import Koa from "koa";
  import Router from "@koa/router";
  import mount from "koa-mount";
  import compose from "koa-compose";
  function show() {}
  function auth() {}
  function log() {}
  const app = new Koa();
  const router = new Router();`;

/** The entries of one file, whose name is left off its symbols. */
function expectRoutes(code: string, entries: string[]): Promise<void> {
  const qualified = entries.map((entry) => entry.replace(/\b(show|auth|log)\b/g, "app.ts::$1"));
  return expectWiring({ "app.ts": HEAD + code }, qualified);
}

describe("Koa", () => {
  it("reads chained verbs, with del and all", () =>
    expectRoutes(
      `
      router.get("/", show).post("/boats", auth, show).del("/boats/:id", show).all("/any", (ctx) => {});
      fetch("/boats/7", { method: "DELETE" }); // => http:DELETE /boats/{id}`,
      ["GET / -> show", "POST /boats -> show [auth]", "DELETE /boats/{id} -> show", "ANY /any -> in place"],
    ));

  it("reads lists of paths and of middleware, optional parts and wildcards", () =>
    expectRoutes(
      `
      router.get(["/a", "/b"], [log, auth], show);
      router.get("/boats{/:id}", show);
      router.get("/files/{*path}", show);
      router.get("/old/(.*)", show);`,
      [
        "GET /a -> show [log, auth]",
        "GET /b -> show [log, auth]",
        "GET /boats/{id} -> show",
        "GET /files/{path} -> show",
        "GET /old/{rest} -> show",
      ],
    ));

  it("leads from a name to its route", () =>
    expectRoutes(
      `
      router.get("boat", "/boats/:id", auth, show);
      router.url("boat", 7); // => &route-name:GET /boats/{id}`,
      ["GET /boats/{id} -> show [auth]"],
    ));

  it("puts a router's own prefix after that of its mount", () =>
    expectRoutes(
      `
      const boats = new Router({ prefix: "/boats" }).get("/", show);
      const crew = new Router({ prefix: "/replaced" });
      crew.prefix("/crew/").get("/:name", show);
      router.prefix("/api");
      router.use(["/v1", "/v2"], boats.routes(), boats.allowedMethods());
      router.use("/boats/:id", crew.middleware());
      app.use(router.routes());`,
      ["GET /api/v1/boats -> show", "GET /api/v2/boats -> show", "GET /api/boats/{id}/crew/{name} -> show"],
    ));

  it("keeps the place of a prefix that is not known", () =>
    expectRoutes(
      `
      const boats = new Router({ prefix: process.env.BOATS }).get("/a", show);
      router.use(process.env.BASE, boats.routes());`,
      ["GET /{?}/{?}/a -> show"],
    ));

  it("runs middleware for later routes below its path", () =>
    expectRoutes(
      `
      const open = new Router().get("/open", show);
      router.get("/admin/early", show);
      router.use("/admin", auth);
      router.get("/admin/late", show);
      router.get("/other", show);
      app.use(open.routes()).use(open.allowedMethods());
      app.use(log);
      app.use(router.routes());`,
      [
        "GET /open -> show",
        "GET /admin/early -> show [log]",
        "GET /admin/late -> show [log, auth]",
        "GET /other -> show [log]",
      ],
    ));

  it("keeps the order within a chain and within one call", () =>
    expectRoutes(
      `
      const boats = new Router()
        .get("/a", show)
        .use(log)
        .get("/b", show);
      router.use("/boats", auth, boats.routes());`,
      ["GET /boats/a -> show [auth]", "GET /boats/b -> show [auth, log]"],
    ));

  it("takes a prefix from a subclass and from a helper's caller", () =>
    expectRoutes(
      `
      class Own extends Router {}
      function make(prefix: string) {
        return new Router({ prefix }).get("/b", show);
      }
      app.use(new Own({ prefix: "/own" }).get("/a", show).routes());
      app.use(make("/made").routes());`,
      ["GET /own/a -> show", "GET /made/b -> show"],
    ));

  it("reads a helper that is given the path", () =>
    expectRoutes(
      `
      function add(path: string) {
        router.get(path, auth, show);
      }
      add("/a");
      add("/b");`,
      ["GET /a -> show [auth]", "GET /b -> show [auth]"],
    ));

  it("follows mount and compose", () =>
    expectRoutes(
      `
      const inner = new Koa();
      inner.use(compose([log, router.get("/boats", show).routes()]));
      app.use(mount("/v1", auth));
      app.use(mount("/v1", inner));
      app.use(mount("/v2", new Router().get("/crew", show).routes()));
      app.use(mount(new Router().get("/plain", show).routes()));`,
      ["GET /v1/boats -> show [auth, log]", "GET /v2/crew -> show", "GET /plain -> show"],
    ));

  it("runs a parameter's loader for the routes that have it", () =>
    expectRoutes(
      `
      router.get("/boats/:id", auth, show).get("/boats", show);
      router.param("id", log);`,
      ["GET /boats/{id} -> show [log, auth]", "GET /boats -> show"],
    ));

  it("follows routers between files, in each package's spelling", () =>
    expectWiring(
      {
        "boats.js": `
          const router = require("koa-router")({ prefix: "/boats" });
          router.get("/", (ctx) => {});
          module.exports = router.routes();`,
        "crew.ts": `
          import { Router } from "@koa/router";
          export function addCrew(router: Router) {
            router.get("/crew", (ctx) => {});
          }`,
        "app.ts": `
          import { SwaggerRouter } from "koa-swagger-decorator";
          import { Router } from "@koa/router";
          import { addCrew } from "./crew";
          const api = new Router({ prefix: "/api" });
          api.use(require("./boats"));
          addCrew(api);
          api.use(new SwaggerRouter().get("/ports", (ctx) => {}).routes());`,
      },
      ["GET /api/boats -> in place", "GET /api/crew -> in place", "GET /api/ports -> in place"],
    ));
});

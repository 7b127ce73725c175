import { expectWiring } from "../support/expect-wiring";

describe("Express", () => {
  it("joins routers, chains and middleware in their order", () =>
    expectWiring(
      {
        "boats.js": `
          const router = require("express").Router();
          function check() {}
          function list() {}
          function sink() {}
          router.get("/", list);
          router.use(check);
          router.route("/:id").get(list).delete(async () => {
            sink(); // => sink
          });
          module.exports = router;`,
        "app.ts": `
          import express, { type Express, Router } from "express";
          import helmet from "helmet";
          import boats from "./boats";
          function up() {}
          function failed(error, request, response, next) {}
          function addHealth(app: Express) { app.all(["/up", "/ready"], up); }
          export const app = express().use(helmet());
          app.use("/api", Router().use("/boats", boats)).use(failed);
          app.get("env");
          addHealth(app);`,
        "app.test.ts": `
          import request from "supertest";
          import { app } from "./app";
          const agent = request.agent(app);
          request(app).get("/api/boats?page=2"); // => http:GET /api/boats
          agent.delete("/api/boats/7").expect(204); // => http:DELETE /api/boats/{id}`,
      },
      [
        "GET /api/boats -> boats.js::list [helmet()]",
        "GET /api/boats/{id} -> boats.js::list [helmet(), boats.js::check]",
        "DELETE /api/boats/{id} -> in place [helmet(), boats.js::check]",
        "ANY /up -> app.ts::up [helmet()]",
        "ANY /ready -> app.ts::up [helmet()]",
        "hook -> app.ts::failed",
      ],
    ));
});

describe("Fastify", () => {
  it("gives a plugin its prefix and hooks, registered or loaded from a folder", () =>
    expectWiring(
      {
        "src/app.ts": `
          import Fastify, { type FastifyInstance } from "fastify";
          import autoload from "@fastify/autoload";
          import { join } from "node:path";
          function check() {}
          function list() {}
          async function boats(server: FastifyInstance) {
            server.get("/:id", { preHandler: [check] }, list);
            server.route({ method: ["PUT", "POST"], url: "/", handler: list });
          }
          export function other(cache) { cache.get("/x", list); }
          const app = Fastify();
          app.register(boats, { prefix: "/boats" });
          app.register(autoload, { dir: join(__dirname, "routes"), options: { prefix: "/v1" } });
          app.inject({ method: "PUT", url: "/boats" }); // => http:PUT /boats`,
        "src/routes/docks/_dock/index.ts": `
          function audit() {}
          export default async function (server) {
            server.addHook("onRequest", audit);
            server.get("/", async () => 1);
          }`,
      },
      [
        "GET /boats/{id} -> src/app.ts::list [src/app.ts::check]",
        "PUT /boats -> src/app.ts::list",
        "POST /boats -> src/app.ts::list",
        "GET /v1/docks/{dock} -> in place [src/routes/docks/_dock/index.ts::audit]",
        "hook onRequest -> src/routes/docks/_dock/index.ts::audit",
      ],
    ));
});

describe("Hono", () => {
  it("follows chains, base paths and groups", () =>
    expectWiring(
      {
        "app.ts": `
          import { Hono } from "hono";
          function check() {}
          function show() {}
          const boats = new Hono().get("/:id{[0-9]+}", show).delete(check, show).on("PURGE", "/", show);
          const app = new Hono().basePath("/api");
          app.use("/boats/*", check);
          app.route("/boats", boats);
          app.get("/up", (c) => c.text("ok"));
          app.request("/api/boats/1", { method: "DELETE" }); // => http:DELETE /api/boats/{id}`,
      },
      [
        "GET /api/boats/{id} -> app.ts::show [app.ts::check]",
        "DELETE /api/boats/{id} -> app.ts::show [app.ts::check]",
        "PURGE /api/boats -> app.ts::show [app.ts::check]",
        "GET /api/up -> in place",
      ],
    ));
});

describe("NestJS", () => {
  it("puts prefixes, versions and guards around a controller, and injects by class and token", () =>
    expectWiring(
      {
        "src/kilns.ts": `
          import { Controller, Get, Inject, Injectable, Module, Post, UseGuards, applyDecorators } from "@nestjs/common";
          import { EventEmitter2, OnEvent } from "@nestjs/event-emitter";
          export class Gate { canActivate() {} }
          const Guarded = () => applyDecorators(UseGuards(Gate));
          function makeClock() {}
          @Injectable()
          export class Store {
            @OnEvent("fired") note() {}
          }
          @Controller("kilns")
          export class Kilns {
            constructor(store: Store, @Inject("clock") clock, private events: EventEmitter2) {} // => injection:Store, injection:makeClock
            @Get(":id") show() {}
            @Post() @Guarded()
            fire() {
              this.events.emit("fired"); // => event:Store.note
            }
          }
          @Module({ controllers: [Kilns], providers: [Store, { provide: "clock", useFactory: makeClock }] })
          export class KilnModule {}
          @Controller({ path: "old", version: "1" })
          export class Old { @Get() list() {} }
          @Controller()
          export class Health { @Get("up") up() {} }`,
        "src/main.ts": `
          import { NestFactory, RouterModule } from "@nestjs/core";
          import { KilnModule } from "./kilns";
          RouterModule.register([{ path: "shop", children: [{ path: "hot", module: KilnModule }] }]);
          const app = await NestFactory.create(KilnModule);
          app.setGlobalPrefix("api", { exclude: ["up"] });`,
      },
      [
        "GET /api/shop/hot/kilns/{id} -> src/kilns.ts::Kilns.show",
        "POST /api/shop/hot/kilns -> src/kilns.ts::Kilns.fire [src/kilns.ts::Gate.canActivate]",
        "GET /api/v1/old -> src/kilns.ts::Old.list",
        "GET /up -> src/kilns.ts::Health.up",
        "listener fired -> src/kilns.ts::Store.note",
      ],
    ));
});

describe("Next.js", () => {
  it("reads both routers, layouts, middleware and server actions", () =>
    expectWiring(
      {
        "web/package.json": `{ "dependencies": { "next": "15" } }`,
        "web/src/app/layout.tsx": "export default function Shell() {}",
        "web/src/app/(shop)/boats/[id]/page.tsx": "export default function Boat() {}",
        "web/src/app/_parts/page.tsx": "export default function Hidden() {}",
        "web/src/app/api/files/[...path]/route.ts": `
          const logged = (handler) => (request) => handler(request);
          function send() {}
          export async function GET() {}
          export const PUT = logged(send);`,
        "web/src/pages/docks/index.tsx": "export default function Docks() {}\nexport function getServerSideProps() {}",
        "web/src/pages/api/up.ts": "export default function up() {}",
        "web/src/middleware.ts": `export function middleware() {}\nexport const config = { matcher: ["/api/files/:path*"] };`,
        "web/src/actions.ts": `"use server";\nexport async function moor() {}`,
        "other/package.json": "{}",
        "other/pages/home.tsx": "export default function Home() {}",
      },
      [
        "hook layout -> web/src/app/layout.tsx::Shell",
        "page /boats/{id} -> web/src/app/(shop)/boats/[id]/page.tsx::Boat [web/src/app/layout.tsx::Shell]",
        "GET /api/files/{path} -> web/src/app/api/files/[...path]/route.ts::GET [web/src/middleware.ts::middleware]",
        "PUT /api/files/{path} -> web/src/app/api/files/[...path]/route.ts::send [web/src/middleware.ts::middleware, web/src/app/api/files/[...path]/route.ts::logged]",
        "page /docks -> web/src/pages/docks/index.tsx::Docks [web/src/pages/docks/index.tsx::getServerSideProps]",
        "ANY /api/up -> web/src/pages/api/up.ts::up",
        "hook middleware -> web/src/middleware.ts::middleware",
        "listener server action -> web/src/actions.ts::moor",
      ],
    ));
});

describe("tRPC", () => {
  it("names a procedure by its keys, and joins the client to it", () =>
    expectWiring(
      {
        "server.ts": `
          import { initTRPC } from "@trpc/server";
          import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
          const t = initTRPC.context().create();
          export const createTRPCRouter = t.router;
          function check() {}
          function add() {}
          const guarded = t.procedure.use(check);
          const boats = createTRPCRouter({
            list: t.procedure.query(() => []),
            add: guarded.input(String).mutation(add),
          });
          const router = t.router({ boats, admin: { up: t.procedure.query(() => 1) } });
          fetchRequestHandler({ endpoint: "/api/trpc", router });`,
        "client.ts": `
          import { createTRPCReact } from "@trpc/react-query";
          const api = createTRPCReact();
          api.boats.add.useMutation(); // => http:POST /api/trpc/boats.add
          api.admin.up.useQuery(); // => http:GET /api/trpc/admin.up`,
      },
      [
        "GET /api/trpc/boats.list -> in place",
        "POST /api/trpc/boats.add -> server.ts::add [server.ts::check]",
        "GET /api/trpc/admin.up -> in place",
      ],
    ));
});

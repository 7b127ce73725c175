/** Ways of writing that real applications showed, across frameworks. */
import { expectCalls } from "../support/expect-calls";
import { expectWiring } from "../support/expect-wiring";

describe("A table that a loop registers", () => {
  const routers = `
    const express = require("express");
    const [app, boats, rafts] = [express(), express.Router(), express.Router()];
    function listBoats() {}
    function listRafts() {}
    boats.get("/", listBoats);
    rafts.get("/", listRafts);
    const table = [{ path: "/boats", router: boats }, { path: "/rafts", router: rafts }];`;

  for (const loop of [
    "table.forEach((row) => { app.use(row.path, row.router); });",
    "table.forEach(({ path, router }) => app.use(path, router));",
    "for (const { path, router } of table) app.use(path, router);",
  ]) {
    it(`keeps its rows apart in ${loop}`, () =>
      expectWiring({ "app.js": `${routers}\n    ${loop}` }, [
        "GET /boats -> app.js::listBoats",
        "GET /rafts -> app.js::listRafts",
      ]));
  }

  it("keeps its rows apart in Python", () =>
    expectWiring(
      {
        "app.py": `
          from flask import Flask
          app = Flask(__name__)
          def boats(): pass
          def rafts(): pass
          for path, view in [("/boats", boats), ("/rafts", rafts)]:
              app.add_url_rule(path, view_func=view)`,
      },
      ["GET /boats -> app.py::boats", "GET /rafts -> app.py::rafts"],
    ));
});

describe("In applications", () => {
  it("Fastify's server has what it is decorated with", () =>
    expectCalls({
      "plugin.js": `
        import fp from "fastify-plugin";
        class Boats { find() {} }
        class Rafts { find() {} }
        export default fp((fastify) => { fastify.decorate("boats", new Boats()); fastify.decorate("rafts", new Rafts()); });`,
      "routes.js": `
        export default function (fastify) {
          const { rafts } = fastify;
          fastify.boats.find(); // -> plugin.js::Boats.find
          rafts.find(); // -> plugin.js::Rafts.find
        }`,
    }));

  it("Hono's typed client requests the path that it spells", () =>
    expectWiring({
      "app.ts": `
        import { Hono } from "hono";
        import { hc } from "hono/client";
        const app = new Hono().get("/boats", () => {}).put("/boats/:id", () => {});
        const client = hc("/");
        client.boats.$get(); // => ?http:GET /boats
        client.boats[":id"].$put({}); // => ?http:PUT /boats/{id}`,
    }));

  it("a file route of TanStack Start serves its handlers", () =>
    expectWiring(
      {
        "routes/api.ts": `
          import { createFileRoute } from "@tanstack/react-router";
          function serve() {}
          export const Route = createFileRoute("/api/boats/$id")({ server: { handlers: { GET: serve } } });`,
      },
      ["GET /api/boats/{id} -> routes/api.ts::serve"],
    ));

  it("a Go handler is found in a wrapper that returns a closure, and main is an entry point", () =>
    expectWiring(
      {
        "main.go": `
          package main
          import "net/http"
          func guard(next http.Handler) http.Handler {
            return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
          }
          func show(w http.ResponseWriter, r *http.Request) {}
          func main() { http.Handle("GET /boats", guard(http.HandlerFunc(show))) }`,
      },
      ["GET /boats -> main.go::show [main.go::guard]", "main -> main.go::main"],
    ));

  it("Axum's middleware is found in a ServiceBuilder", () =>
    expectWiring(
      {
        "src/app.rs": `
          use axum::{middleware::from_fn, routing::get, Router};
          use tower::ServiceBuilder;
          async fn list() {}
          async fn check() {}
          async fn log() {}
          fn app() -> Router {
              Router::new().route("/boats", get(list)).layer(ServiceBuilder::new().layer(from_fn(log)).layer(from_fn(check)))
          }`,
      },
      ["GET /boats -> src/app.rs::list [src/app.rs::log, src/app.rs::check]"],
    ));

  it("an action of ASP.NET runs its controller's constructor", () =>
    expectWiring({
      "Boats.cs": `
        public class BoatsController : ControllerBase {
          public BoatsController(IMediator mediator) {}
          [HttpGet("boats")]
          public string List() => ""; // => injection:BoatsController.constructor
        }`,
    }));

  it("Spring makes its beans, and a GraphQL resolver is a listener", () =>
    expectWiring(
      {
        "Boats.java": `
          import com.netflix.graphql.dgs.DgsQuery;
          import org.springframework.stereotype.Component;
          @Component
          class Boats { // => injection:Boats.constructor
            Boats() {}
            @DgsQuery String all() { return ""; }
          }`,
      },
      ["listener -> Boats.java::Boats.all"],
    ));

  it("a decorator of the project's own makes a task", () =>
    expectWiring(
      {
        "tasks.py": `
          from celery import shared_task
          def retried(times):
              def decorate(work):
                  return shared_task(max_retries=times)(work)
              return decorate
          def logged(work): return work
          @retried(3)
          def send(): pass
          @logged
          def plain(): pass
          def start():
              send.delay()  # => task:send
              plain.delay()  # => nothing`,
      },
      ["task send -> tasks.py::send"],
    ));

  it("a table of dotted names leads to its plugins' overrides", () =>
    expectWiring({
      "shop/__init__.py": "",
      "shop/mail.py": `
        class Base:
            def send(self): pass
            def close(self): pass
        class Mail(Base):
            def send(self): pass
            def own(self): pass`,
      "shop/loader.py": `
        from importlib import import_module
        PLUGINS = {${'"other": ("A", "b"), '.repeat(20)}"mail": ("Mail", "shop.mail.Mail")}  # => &dotted-name:shop/mail.py::Mail, dotted-name:shop/mail.py::Mail.send
        HOSTS = ["shop.example"]  # => nothing`,
    }));

  it("Django runs converters, the admin's filters and what a backend inherits", () =>
    expectWiring(
      {
        "shop/__init__.py": "",
        "shop/settings.py": 'AUTHENTICATION_BACKENDS = ["shop.parts.Backend"]',
        "shop/parts.py": `
          from django.contrib import admin
          from django.db import models
          from django.urls import register_converter
          class Base:
              def get_user(self): pass
          class Backend(Base): pass
          class Code:
              def to_python(self, value): pass
          register_converter(Code, "code")
          class Boat(models.Model): pass
          class Moored(admin.SimpleListFilter):
              def lookups(self): pass
          @admin.register(Boat)
          class BoatAdmin(admin.ModelAdmin):  # => hook:Moored.lookups
              list_filter = ("name", Moored)`,
      },
      ["hook AUTHENTICATION_BACKENDS -> shop/parts.py::Base.get_user", "hook code -> shop/parts.py::Code.to_python"],
    ));
});

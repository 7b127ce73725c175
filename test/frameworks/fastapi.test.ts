import { expectWiring } from "../support/expect-wiring";

describe("FastAPI", () => {
  it("composes prefixes from routers, constants and settings across files", () =>
    expectWiring(
      {
        "config.py": `
          from pydantic_settings import BaseSettings
          class Settings(BaseSettings):
              API: str = "/api/v1"
          settings = Settings()
          HARBOUR = "harbour"`,
        "boats.py": `
          from fastapi import APIRouter as Router
          router = Router(prefix="/boats")
          @router.get("/{id:int}")
          def show(id): pass
          @router.api_route("/files/{rest:path}", methods=["PUT", "POST"])
          def store(rest): pass`,
        "main.py": `
          import fastapi, boats
          from config import settings, HARBOUR
          inner = fastapi.APIRouter(prefix=f"/{HARBOUR}")
          inner.include_router(boats.router)
          def make():
              app = fastapi.FastAPI()
              app.include_router(inner, prefix=settings.API)
              app.include_router(boats.router, prefix="/old" + "er")
              return app`,
      },
      [
        "GET /api/v1/harbour/boats/{id} -> boats.py::show",
        "PUT /api/v1/harbour/boats/files/{rest} -> boats.py::store",
        "POST /api/v1/harbour/boats/files/{rest} -> boats.py::store",
        "GET /older/boats/{id} -> boats.py::show",
        "PUT /older/boats/files/{rest} -> boats.py::store",
        "POST /older/boats/files/{rest} -> boats.py::store",
      ],
    ));

  it("follows Depends in defaults, annotations, aliases, classes, routes and routers", () =>
    expectWiring(
      {
        "deps.py": `
          from typing import Annotated
          from fastapi import Depends
          def token(): pass
          def user(t=Depends(token)): pass  # => injection:token
          def audit(): pass
          class Page:
              def __init__(self, size=10): pass
          class Role:
              def __call__(self): pass
          User = Annotated[dict, Depends(user)]`,
        "app.py": `
          from typing import Annotated
          from fastapi import APIRouter, Depends, Security
          from deps import *
          router = APIRouter(dependencies=[Depends(audit)])
          @router.get("/a", dependencies=[Security(Role())])
          def first(me: User): pass  # => injection:deps.py::user
          @router.get("/b")
          def second(page: Annotated[Page, Depends()]): pass  # => injection:deps.py::Page.__init__`,
      },
      [
        "GET /a -> app.py::first [deps.py::audit, deps.py::Role.__call__, deps.py::user]",
        "GET /b -> app.py::second [deps.py::audit, deps.py::Page.__init__]",
      ],
    ));

  it("knows a subclass of the router, and leaves a look-alike alone", () =>
    expectWiring(
      {
        "app.py": `
          from fastapi import APIRouter
          class Own(APIRouter): pass
          class Cache:
              def get(self, key): return lambda f: f
          router, cache = Own(prefix="/own"), Cache()
          @router.get("/a")
          def real(): pass
          @cache.get("/b")
          def cached(): pass`,
      },
      ["GET /own/a -> app.py::real"],
    ));
});

import { expectWiring } from "../support/expect-wiring";

const APP = `
  from fastapi import FastAPI
  app = FastAPI()
  @app.get("/api/users/me")
  def me(): pass
  @app.get("/api/users/{id}")
  def user(id): pass
  @app.post("/api/users/")
  def create(): pass`;

describe("Python's HTTP clients", () => {
  it("joins a test's request to the most specific route", () =>
    expectWiring({
      "app.py": APP,
      "tests/conftest.py": `
        import pytest
        from fastapi.testclient import TestClient
        from app import app
        @pytest.fixture
        def web():
            with TestClient(app) as client:
                yield client`,
      "tests/test_users.py": `
        BASE = "/api"
        ONE = "/api/users/{}"
        def test_users(web, id):
            web.get("/api/users/me?full=1")  # => http:GET /api/users/me
            web.get(f"{BASE}/users/{id}")  # => http:GET /api/users/{id}
            web.get(BASE + "/users/" + str(id))  # => http:GET /api/users/{id}
            web.get("/api/users/%d" % id)  # => http:GET /api/users/{id}
            web.get(ONE.format(id))  # => http:GET /api/users/{id}
            web.post("/api/users")  # => http:POST /api/users/
            web.delete("/api/users/3")  # => nothing
            {}.get("/api/users/me")  # => nothing`,
    }));

  it("follows base URLs and wrappers, and leaves other hosts alone", () =>
    expectWiring({
      "app.py": APP,
      "sdk.py": `
        import os, httpx, requests
        client = httpx.Client(base_url="http://localhost:8000/api")
        def send(method, path):
            return requests.request(method, os.environ["URL"] + path)  # => nothing
        def user(id):
            return client.get(f"users/{id}")  # => http:GET /api/users/{id}
        def work():
            user("me")  # => nothing
            send("POST", "/users/")  # => ?http:POST /api/users/
            requests.get("https://example.com/api/users/me")  # => nothing`,
    }));
});

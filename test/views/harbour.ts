/** A small application, from a click down to a query. `site` stands in for its installed packages, and is not indexed. */
export const HARBOUR = {
  "web/book.ts": `export function onBook() {
  return send("/api/boats");
}

function send(url: string) {
  return fetch("/api/boats", { method: "POST", body: url });
}
`,
  "api/app.py": `from fastapi import FastAPI

from core.boats import count, moor

app = FastAPI()


@app.middleware("http")
def logged(request, call_next):
    return call_next(request)


@app.post("/api/boats")
def add_boat(length):
    return moor(length)


@app.get("/api/boats")
def list_boats(length):
    return count()
`,
  "core/boats.py": `from sqlalchemy import select


class Boat:
    pass


def moor(length):
    if length > 20:
        return refuse()
    select(Boat)
    return berth()


def refuse():
    return None


def berth():
    return 1


def count():
    return 0
`,
  "test_app.py": `from api.app import app


def test_short():
    assert app.serve("POST", 5) == 1


def test_long():
    assert app.serve("POST", 50) is None


def test_list():
    assert app.serve("GET", 0) == 0
`,
  "site/sqlalchemy.py": "def select(model):\n    pass\n",
  "site/fastapi.py": `class FastAPI:
    def __init__(self):
        self.parts = {}

    def middleware(self, kind):
        return lambda function: self.parts.setdefault(kind, function)

    def post(self, path):
        return self.middleware("POST")

    def get(self, path):
        return self.middleware("GET")

    def serve(self, method, request):
        return self.parts["http"](request, lambda passed: self.parts[method](passed))
`,
  "pytest.ini": "[pytest]\npythonpath = . site\n",
  ".callweave.toml": '[project]\nname = "harbour"\nexclude = ["site/**"]\n',
};

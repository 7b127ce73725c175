import assert from "node:assert/strict";
import { answer } from "../support/shop";
import { Workspace } from "../support/workspace";
import { HARBOUR } from "./harbour";
import { rowsOf, viewOf } from "./support";

describe("the flow view", () => {
  it("runs from a click across HTTP to the database, in the order of the source", async () => {
    const view = await viewOf(await new Workspace(HARBOUR).open(), { kind: "flow", subject: "web/book.ts::onBook" });
    assert.deepEqual(rowsOf(view), [
      "onBook @ web/book.ts",
      "  send @ web/book.ts",
      "    POST /api/boats @ api/app.py",
      "      logged @ api/app.py",
      "      add_boat @ api/app.py",
      "        moor @ core/boats.py",
      "          refuse @ core/boats.py",
      "          Boat.select @ Database",
      "          berth @ core/boats.py",
    ]);
    assert.deepEqual(
      view.edges.filter(({ isHop }) => isHop).map(({ to }) => to),
      [view.nodes[2]!.id],
    );
  });

  it("opens nothing beside its main line, until everything is asked for", async () => {
    const berth = HARBOUR["core/boats.py"].replace("return 1", "return count()");
    const engine = await new Workspace({ ...HARBOUR, "core/boats.py": berth }).open();
    const lastOf = async (extent: string) =>
      (await viewOf(engine, { kind: "flow", subject: "web/book.ts::onBook", options: { extent } })).nodes.at(-1)!.label;
    assert.deepEqual([await lastOf("main"), await lastOf("whole")], ["berth", "count"]);
  });

  it("folds much middleware into a row, and opens it in the order in which it runs", async () => {
    const names = ["session", "auth", "locale", "cache"];
    const engine = await new Workspace({
      "app.ts": `import express from "express";
const app = express();
${names.map((name) => `function ${name}() {}\napp.use(${name});`).join("\n")}
function list() {}
app.get("/boats", list);`,
    }).open();
    const request = { kind: "flow", subject: "app.ts::list" } as const;
    const { nodes } = await viewOf(engine, request);
    const opened = await viewOf(engine, { ...request, open: [nodes[1]!.id] });
    assert.deepEqual(
      [nodes, opened.nodes].map((rows) => rows.slice(1).map(({ label }) => label)),
      [
        ["+4 middleware", "list"],
        ["Fold 4 middleware", ...names, "list"],
      ],
    );
  });

  it("has a lane for each layer, where there are layers", async () => {
    const layers = `[checks.layering]
layers = [{ name = "outside", patterns = ["web/**", "api/**"] }, { name = "inside", patterns = ["core/**"] }]`;
    const engine = await new Workspace({ ...HARBOUR, ".callweave.toml": HARBOUR[".callweave.toml"] + layers }).open();
    const { lanes } = await viewOf(engine, { kind: "flow", subject: "web/book.ts::onBook" });
    assert.deepEqual(lanes, ["outside", "inside", "Database"]);
  });

  it("folds hooks, leaves out what a class does as it is defined, and ends a recursion", async () => {
    const engine = await new Workspace({
      "models.py": `from django.db import models


def default_name():
    return ""


class Boat(models.Model):
    name = models.CharField(default=default_name())

    def __str__(self):
        return self.name


def launch(tries):
    Boat().save()
    Boat.objects.filter(name="").delete()
    {}.get("name")
    retry(tries)


def retry(tries):
    launch(tries - 1)
`,
    }).open();
    const request = { kind: "flow", subject: "models.py::launch" } as const;
    const view = await viewOf(engine, request);
    const labels = ["launch", "Boat", "Boat.save", "Boat.delete", "retry", "launch", "+1 hook that may run"];
    assert.deepEqual(
      view.nodes.map(({ label }) => label),
      labels,
    );
    assert.equal(
      (await viewOf(engine, { ...request, open: [view.nodes.at(-1)!.id] })).nodes.at(-1)!.label,
      "Boat.__str__",
    );
    const { data } = await answer(engine, "flow", { entry: "launch" });
    assert.deepEqual(data.hooks, ["models.py::Boat.__str__"]);
    assert.deepEqual(data.queries, [
      { query: "Boat.save", line: 16 },
      { query: "Boat.delete", line: 17 },
    ]);
  });

  it("follows a view's hooks where its handler goes on to the inherited method that runs them", async () => {
    const engine = await new Workspace({
      "urls.py": `from django.urls import include, path
from rest_framework import routers, serializers, viewsets
from rest_framework.decorators import action


def afloat(): ...


class BoatSerializer(serializers.Serializer):
    def to_representation(self, boat): ...
    def validate(self, data): ...


class Boats(viewsets.ModelViewSet):
    serializer_class = BoatSerializer

    def initial(self, request): ...
    def perform_create(self, serializer): ...

    def get_queryset(self):
        return afloat()

    def create(self, request):
        return super().create(request)

    @action(detail=False)
    def moored(self, request):
        return self.list(request)

    @action(detail=False)
    def sink(self, request):
        self.get_object()

    @action(detail=False)
    def check(self, request):
        self.get_serializer().is_valid()

    @action(detail=False)
    def ping(self, request):
        return request.GET.get("echo")


router = routers.SimpleRouter()
router.register("boats", Boats)
urlpatterns = [path("", include(router.urls))]
`,
    }).open();
    const belowHandler = async (request: string) => {
      const { data } = await answer(engine, "explore", { query: `What happens on ${request}?` });
      return (data.flow as string[])
        .slice(1)
        .map((line) => line.trim().split(".").at(-1))
        .sort()
        .join(" ");
    };
    assert.equal(await belowHandler("GET /boats/moored/"), "afloat get_queryset initial to_representation");
    assert.equal(await belowHandler("GET /boats/sink/"), "afloat get_queryset initial");
    assert.equal(await belowHandler("GET /boats/check/"), "initial to_representation validate");
    assert.equal(await belowHandler("GET /boats/ping/"), "initial");
    assert.equal(
      await belowHandler("POST /boats/"),
      "afloat get_queryset initial perform_create to_representation validate",
    );
    const { data } = await answer(engine, "flow", { entry: "GET /boats/ping/" });
    assert.equal(data.calls[0].hooks.length, 4);
  });

  it("knows Prisma's queries, and takes no other call for one", async () => {
    const engine = await new Workspace({
      "boats.ts": `import { PrismaClient } from "@prisma/client";
const prisma = new PrismaClient();
export async function launch(context: any) {
  await prisma.boat.findMany();
  context.cache.delete("boats");
  await context.db.berth.update({ where: { id: 1 }, data: {} });
}`,
    }).open();
    const { nodes } = await viewOf(engine, { kind: "flow", subject: "boats.ts::launch" });
    assert.deepEqual(
      nodes.map(({ label }) => label),
      ["launch", "boat.findMany", "berth.update"],
    );
  });
});

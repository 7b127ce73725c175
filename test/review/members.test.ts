import assert from "node:assert/strict";
import { expectBreaks } from "./expect-breaks";

describe("Review of a lost member", () => {
  it("proves a property, an enum's member, a key, a hook's result and a prop", async () => {
    const found = await expectBreaks(
      {
        "model.ts": `export interface Crate { weight: number }
export enum Grade { Fine, Rough }
export const links = { depot: { href: () => "/d" }, yard: { href: () => "/y" } };
export function useLid() { const shut = true; return { shut }; }
export function Tag(props: { label: string }) { return null; }`,
        "view.tsx": `import { type Crate, Grade, links, useLid, Tag } from "./model";
export function View(crates: Crate[]) {
  const { shut } = useLid(); // BREAKS
  crates.map((crate) => crate.weight); // BREAKS
  crates.push({ weight: Grade.Rough }); // BREAKS
  links.depot.href(); // BREAKS
  links.yard.href();
  return <Tag label="x" />; // BREAKS
}
export const best = Grade.Fine; // BREAKS`,
      },
      {
        "model.ts": [
          `weight: number }
export enum Grade { Fine, Rough }
export const links = { depot: { href: () => "/d" }, yard: { href: () => "/y" } };
export function useLid() { const shut = true; return { shut }; }
export function Tag(props: { label`,
          `mass: number }
export enum Grade { Rough }
export const links = { depot: { url: () => "/d" }, yard: { href: () => "/y" } };
export function useLid() { const shut = true; return { closed: shut }; }
export function Tag(props: { text`,
        ],
      },
    );
    assert.ok(found.some(({ message }) => message.startsWith("`Crate.weight` was renamed to `mass`")));
  });

  it("passes a member that moved to a base, or that a spread brings", () =>
    expectBreaks(
      {
        "a.ts":
          "interface Base { size: 1 }\nconst more = { b: 1 };\nexport interface A { size: 1 }; export const o = { b: 2 };",
        "b.ts": 'import { type A, o } from "./a";\nexport const f = (a: A) => a.size + o.b;',
      },
      { "a.ts": ["A { size: 1 }; export const o = { b: 2 }", "A extends Base {}; export const o = { ...more }"] },
    ));

  it("knows the props of an element, and doubts those of any other outside type", () =>
    expectBreaks(
      {
        "a.tsx": `import type { ButtonHTMLAttributes } from "react";
import type { Other } from "other";
type A = ButtonHTMLAttributes<HTMLElement> & { isBusy?: 1; title?: "" }; type B = Other & { isBusy?: 1 };
const One = (props: A) => null;
const Two = (props: B) => null;
const a = <One isBusy />; // BREAKS
const b = <One title="" />; // MAYBE
const c = <Two isBusy />; // MAYBE`,
      },
      {
        "a.tsx": [
          '{ isBusy?: 1; title?: "" }; type B = Other & { isBusy?: 1 }',
          "{ x?: 1 }; type B = Other & { x?: 1 }",
        ],
      },
    ));

  it("proves a component's last prop, and passes an element of one that takes none", () =>
    expectBreaks(
      {
        "a.tsx": `type Props = { id: 1 }; function Side(props: Props) { return null; }
function Row(props: Props) { return null; }
const a = <Side />;
const b = <Row id={1} />; // BREAKS`,
      },
      { "a.tsx": ["{ id: 1 }; function Side(props: Props)", "{}; function Side()"] },
    ));

  it("proves a store's action", () =>
    expectBreaks(
      {
        "store.ts":
          'import { create } from "zustand";\nexport const useCart = create(() => ({ add: () => {}, size: 0 }));',
        "a.ts": 'import { useCart } from "./store";\nexport const f = () => useCart((cart) => cart.add); // BREAKS',
      },
      { "store.ts": ["add:", "put:"] },
    ));

  it("proves a lazy import that lost its default export", () =>
    expectBreaks(
      {
        "page.tsx": "export default function Page() { return null; }",
        "a.tsx": 'import { lazy } from "react";\nexport const Page = lazy(() => import("./page")); // BREAKS',
        "b.tsx": 'export const preload = () => { void import("./page"); };',
      },
      { "page.tsx": ["export default", "export"] },
    ));

  it("only doubts an attribute that other code assigns", () =>
    expectBreaks(
      {
        "a.py": `class Lamp:
    def __init__(self):
        self.lit = self.hue = None
def use(lamp: Lamp):
    lamp.lit = True
    print(lamp.lit)  # MAYBE
    print(lamp.hue)  # BREAKS`,
      },
      { "a.py": ["self.lit = self.hue", "self.other"] },
    ));
});

describe("Review of a Django model", () => {
  const MODELS = `from django.db import models
class Tree(models.Model):
    name = models.CharField(max_length=20)
    height = models.IntegerField()
`;
  const migration = (...operations: string[]): string =>
    `from django.db import migrations, models\nclass Migration(migrations.Migration):\n    operations = [${operations.join()}]\n`;
  const FIRST = {
    "grove/migrations/0001_initial.py": migration(
      'migrations.CreateModel(name="Tree", fields=[("name", models.CharField(max_length=20)), ("size", models.IntegerField())])',
    ),
    "grove/migrations/0002_height.py": `${migration('migrations.RenameField("tree", "size", "height")')}
def fill(apps, editor):
    apps.get_model("grove", "Tree").objects.update(height=1)`,
  };
  const removal = migration('migrations.RemoveField(model_name="tree", name="height")');

  it("proves each use of a lost field, though one assigns it, and leaves old migrations alone", () =>
    expectBreaks(
      {
        ...FIRST,
        "grove/models.py": MODELS,
        "grove/work.py": `from grove.models import Tree
def work(tree: Tree):
    Tree.objects.filter(height__gt=1)  # BREAKS
    Tree.objects.order_by("-height")  # BREAKS
    Tree(height=1)  # BREAKS
    tree.height = 0  # BREAKS
    return tree.height  # BREAKS`,
      },
      {
        "grove/models.py": ["    height = models.IntegerField()\n", ""],
        "grove/migrations/0003_gone.py": ["", removal],
      },
    ));

  it("doubts a field that a query now makes", () =>
    expectBreaks(
      {
        "grove/models.py": MODELS,
        "grove/work.py": "from grove.models import Tree\ndef work():\n    Tree.objects.all().filter(height=1)  # MAYBE",
      },
      {
        "grove/models.py": ["    height = models.IntegerField()\n", ""],
        "grove/work.py": ["all()", "annotate(height=1)"],
      },
    ));

  const edits: Record<string, [string, string]> = {
    added: ["    height", "    age = models.IntegerField()  # BREAKS\n    height"],
    renamed: [MODELS, MODELS.replace(/Model\):/, "$&  # BREAKS").replace(/height(.*)/, "girth$1  # BREAKS")],
    removed: ["):\n    name = models.CharField(max_length=20)", "):  # BREAKS"],
    altered: ["20)", "30)  # BREAKS"],
    "given a help text": ["20)", '20, help_text="x")  # MAYBE'],
    annotated: ["height =", "height: int ="],
  };
  for (const [how, edit] of Object.entries(edits))
    it(`judges a field that is ${how} with no migration`, () =>
      expectBreaks({ ...FIRST, "grove/models.py": MODELS }, { "grove/models.py": edit }));

  it("passes a field whose migration came first", () =>
    expectBreaks(
      { ...FIRST, "grove/migrations/0003_gone.py": removal, "grove/models.py": MODELS },
      { "grove/models.py": ["    height = models.IntegerField()\n", ""] },
    ));

  it("proves a column that no Alembic migration names", () =>
    expectBreaks(
      {
        "alembic/versions/a1.py": 'from alembic import op\nop.create_table("trees", Column("name"))',
        "models.py":
          'from sqlalchemy import Column\nclass Tree(Base):\n    __tablename__ = "trees"\n    name = Column()\n',
      },
      { "models.py": ["    name =", "    age = Column()  # BREAKS\n    name ="] },
    ));
});

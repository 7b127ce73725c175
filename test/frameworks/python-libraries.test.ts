import { expectCalls } from "../support/expect-calls";
import { expectWiring } from "../support/expect-wiring";

describe("the libraries around Python's frameworks", () => {
  it("SQLAlchemy, in its old and new styles", () =>
    expectCalls({
      "m.py": `
        from sqlalchemy import select
        from sqlalchemy.ext.asyncio import AsyncSession
        from sqlalchemy.orm import DeclarativeBase, Mapped, Session, relationship
        class Base(DeclarativeBase): pass
        class Boat(Base):
            harbour: Mapped["Harbour"] = relationship()
            def name(self): pass
        class Harbour(Base):
            boats: Mapped[list[Boat]] = relationship()
            def name(self): pass
        def work(session: Session, db):
            session.get(Boat, 1).harbour.name()  # -> Harbour.name
            db.query(Harbour).filter().one().boats[0].name()  # -> Boat.name
            session.scalar(select(Boat).where()).name()  # -> Boat.name
            db.get("key", Boat).name()  # -> unresolved
        async def later(session: AsyncSession):
            result = await session.execute(select(Harbour).limit(3))
            for harbour in result.scalars().all():
                harbour.name()  # -> Harbour.name`,
    }));

  it("Flask-SQLAlchemy, flask-login and g", () =>
    expectCalls({
      "m.py": `
        from flask import g
        from flask_login import UserMixin, current_user
        from flask_sqlalchemy import SQLAlchemy
        db = SQLAlchemy()
        class User(db.Model, UserMixin):
            posts = db.relationship("Post", backref="author", lazy="dynamic")
            def name(self): pass
        class Post(db.Model):
            def name(self): pass
        def load():
            g.post = Post.query.filter_by(id=1).first_or_404()
        def show():
            g.post.author.name()  # -> User.name
            current_user.posts.first().name()  # -> Post.name
            db.session.get(User, 1).name()  # -> User.name`,
    }));

  it("pydantic, Depends and click's context", () =>
    expectCalls({
      "m.py": `
        import click
        from fastapi import Depends
        from pydantic import BaseModel
        class Vault(BaseModel):
            def unlock(self): pass
        class Door:
            def unlock(self): pass
        async def opened():
            yield Vault.model_validate({})
        def second(vault=Depends(opened)):
            vault.unlock()  # -> ?Vault.unlock
        def third(ctx: click.Context):
            ctx.ensure_object(Door).unlock()  # -> Door.unlock`,
    }));

  it("attrs' factories, and settings that are read through __getattr__", () =>
    expectCalls({
      "m.py": `
        import attr
        class Settings(dict):
            KNOWN = 1
            def __getattr__(self, name): return self[name]
            def reload(self): pass
        @attr.s
        class View:
            settings = attr.ib(factory=Settings)
            def get(self):
                self.settings.reload()  # -> ?Settings.reload
                self.settings.BASE_URL  # -> ?Settings.__getattr__
                self.settings.KNOWN  # -> no target`,
    }));

  it("Celery and huey", () =>
    expectWiring(
      {
        "shop/tasks.py": `
          from celery import Celery, shared_task
          from huey import RedisHuey
          app, queue = Celery(), RedisHuey()
          @shared_task
          def mail(): pass
          @app.task(name="sweep.all", bind=True)
          def sweep(self): pass
          @queue.task()
          def resize(): pass
          def work():
              mail.delay()  # => task:mail
              app.send_task("sweep.all")  # => task:sweep
              app.send_task("shop.tasks.mail")  # => task:mail
              resize.schedule(delay=3)  # => task:resize`,
      },
      [
        "task mail -> shop/tasks.py::mail",
        "task sweep.all -> shop/tasks.py::sweep",
        "task resize -> shop/tasks.py::resize",
      ],
    ));

  it("click, typer and the scripts of pyproject.toml", () =>
    expectWiring(
      {
        "pyproject.toml": `
          [project.scripts]
          shop = "shop.cli:cli"
          [project.entry-points.pytest11]
          plug = "shop.tool"`,
        "src/shop/cli.py": `
          import click
          @click.group()
          def cli(): pass
          @cli.group("db")
          def database(): pass
          @database.command()
          def drop_all(): pass  # => command:database`,
        "src/shop/tool.py": `
          import typer
          app = typer.Typer()
          @app.command()
          def greet(): pass
          if __name__ == "__main__":
              app()`,
        "tests/test_cli.py": `
          from click.testing import CliRunner
          from shop.cli import cli
          def test_drop():
              CliRunner().invoke(cli, ["db", "drop-all"])  # => command:src/shop/cli.py::cli, command:src/shop/cli.py::database, command:src/shop/cli.py::drop_all`,
      },
      [
        "main shop -> src/shop/cli.py::cli",
        "command cli -> src/shop/cli.py::cli",
        "command cli db -> src/shop/cli.py::database",
        "command cli db drop-all -> src/shop/cli.py::drop_all",
        "command greet -> src/shop/tool.py::greet",
        "hook plug -> src/shop/tool.py",
        "main -> src/shop/tool.py",
      ],
    ));

  const PLUGINS = {
    "conftest.py": `
      import pytest
      pytest_plugins = ["support.boats"]
      @pytest.fixture(autouse=True)
      def clock(): pass`,
    "support/boats.py": `
      import pytest
      @pytest.fixture
      def boat(): pass
      @pytest.fixture(autouse=True)
      def tide(): pass`,
    "other/conftest.py": `
      import pytest
      @pytest.fixture(autouse=True)
      def elsewhere(): pass`,
  };

  it("pytest's automatic fixtures", () =>
    expectWiring({
      ...PLUGINS,
      "tests/test_a.py": `
        import pytest
        def test_one(): pass  # => injection:conftest.py::clock, injection:support/boats.py::tide
        class TestTwo:
            @pytest.fixture(autouse=True)
            def clock(self): pass
            def test_two(self): pass  # => injection:TestTwo.clock, injection:support/boats.py::tide`,
    }));

  it("the fixtures of pytest's plugins", () =>
    expectCalls({ ...PLUGINS, "tests/test_a.py": "def test_one(boat): pass  # -> support/boats.py::boat" }));
});

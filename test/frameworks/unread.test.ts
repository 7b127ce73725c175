import assert from "node:assert/strict";
import { Workspace } from "../support/workspace";

describe("a framework that has no rules", () => {
  it("is named by the answers that would rest on them", async () => {
    const workspace = new Workspace({
      "client.py": "from aiohttp import ClientSession\n",
      "server.py": "from aiohttp import web\n",
      "test_server.py": "import falcon\n",
      "bottle.py": "",
      "cellar.py": "import bottle\n",
      "page.js": 'import { Link } from "gatsby";\nimport "elysia-like";',
      "main.go": 'package main\nimport "github.com/gofiber/fiber/v2"\n',
      "src/main.rs": "use actix_web::{get, App};\n",
      "Boats.java": "import jakarta.ws.rs.Path;\nclass Boats {}\n",
      "Home.php": "<?php\nuse Symfony\\Bundle\\FrameworkBundle\\Controller\\AbstractController;\n",
      "app.rb": 'require "sinatra"\n',
    });
    const engine = await workspace.open();
    const named = async (tool: string) => {
      const answer = await engine.callTool(tool, {});
      assert.ok(answer.ok);
      return answer.meta.warnings.flatMap((text) => /^.* imports [^,]+/.exec(text) ?? []).sort();
    };
    const judged = ["page.js imports Gatsby", "server.py imports aiohttp"];
    assert.deepEqual(await named("dead_code"), judged);
    assert.deepEqual(await named("entry_points"), [
      "Boats.java imports Jakarta REST",
      "Home.php imports Symfony",
      "app.rb imports Sinatra",
      "main.go imports Fiber",
      ...judged,
      "src/main.rs imports Actix Web",
    ]);
    await workspace.close();
  });
});

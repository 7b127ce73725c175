/** click, Flask's commands, which are click's, and typer. */
import type { Call, Framework, Value, Wire } from "../framework";
import { instanceOf } from "../summary";
import { textsIn } from "../support/paths";

const CLICK = "{click,rich_click,asyncclick}";
const COMMAND = `{${CLICK},flask.cli,flask.**.cli,<parameter>.cli,typer.Typer()}.**.{command,group}`;
const CONTEXT = `{{${CLICK},typer}.**,<parameter>}`;
const MAX_GROUP_DEPTH = 6;

export const click: Framework = {
  name: "click",
  title: "Click",
  family: "python",
  packages: ["click", "rich_click", "asyncclick", "flask", "typer"],
  annotations: {
    [COMMAND](call, command, wire) {
      const names = namesOf(call, command, 0);
      wire.entry("command", command, names.join(" "));
      wire.provide("command", names.at(-1)!, command);
      // A group's own code runs before each of its commands.
      if (call.receiver.kind === "function") wire.link("command", call.receiver, { from: command });
    },
    "typer.Typer().callback": (_, callback, wire) => wire.entry("hook", callback, "callback"),
  },
  calls: {
    "typer.run": (call, wire) => wire.entry("main", call.arg(0)),
    [`{${CLICK},typer,flask}.**.{invoke,forward}`]: invoke,
  },
  summary: {
    results: {
      [`${CONTEXT}.{ensure_object,find_object}`]: (call) => instanceOf(call.arg(0, "object_type")),
    },
  },
};

function namesOf(decorator: Call, command: Value, depth: number): string[] {
  const own = decorator.arg(0, "name").text ?? command.name.replaceAll("_", "-");
  const group = decorator.receiver;
  const [above] = depth < MAX_GROUP_DEPTH ? group.annotations(COMMAND) : [];
  return above ? [...namesOf(above, group, depth + 1), own] : [own];
}

/** `runner.invoke(cli, ["db", "upgrade"])`, and a context's `invoke(command)`. */
function invoke(call: Call, wire: Wire): void {
  wire.link("command", call.arg(0, "cli"));
  const words = textsIn(call.arg(1, "args")).flatMap((text) => text.split(" "));
  for (const word of words.slice(0, 2)) if (/^\w[\w-]*$/.test(word)) wire.consume("command", word);
}

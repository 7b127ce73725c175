import type { Command } from "commander";

type Example = [line: string, meaning: string];

/** Each command under its heading, in the order of `--help`, with its examples. */
export const HELP: Record<string, Record<string, Example[]>> = {
  "Start:": {
    init: [
      ["init", "index, and print the set-up for the agents in use here"],
      ["init --client cursor --write", "add Callweave to Cursor's file"],
    ],
    doctor: [["doctor --python .venv", "look at this environment's pytest too"]],
    hook: [["hook --root ~/shop", "as `init --write --hook` sets it up"]],
    mcp: [["mcp --root ~/shop --tools core", "as an agent's configuration would start it"]],
  },
  "Ask:": {
    stats: [["stats --json", "the counts, for a script"]],
    find: [["find total --kind method", "methods with such a name"]],
    search: [
      ["search retry timeout", "by words"],
      ["search --semantic where prices are rounded", "by meaning"],
    ],
    callers: [
      ["callers Cart.total --depth 2", "its callers, and theirs"],
      ["callers shop/cart.py:42 --provenance runtime", "only calls that tests made"],
    ],
    callees: [["callees checkout --evidence exact", "without overrides and callbacks that may not run"]],
    usages: [["usages Order.total", "each place that reads, writes or names it"]],
    routes: [["routes orders --kind route", "the routes that spell a word, with their handlers"]],
    flow: [["flow POST /api/orders/", "what runs for the request, down to the database"]],
    path: [["path checkout rounded", "the fewest calls from one to the other"]],
    impact: [["impact shop/money.py", "all that depends on anything in the file"]],
    related: [["related shop/cart.py --limit 5", "what to read along with it"]],
    ask: [[`ask "Where is tax added?"`, "have a model answer from the graph"]],
    tool: [
      ["tool", "list the tools and their arguments"],
      [`tool tests_for '{"symbol": "Cart.total"}'`, "run one"],
    ],
  },
  "Test and check:": {
    trace: [
      ["trace", "the whole suite"],
      ["trace --python .venv -- tests/unit -x", "with pytest's own arguments"],
    ],
    affected: [
      ["affected --run", "run the tests for what is not committed"],
      ["affected --base main", "list those for the whole branch"],
    ],
    review: [["review --base main --no-model", "what the graph alone finds wrong with the branch"]],
    check: [
      ["check --format github", "annotate a pull request"],
      ["check --update-baseline", "accept today's findings, and fail only on new ones"],
    ],
    "dead-code": [["dead-code --kind function --path shop", "the functions there that nothing reaches"]],
    "why-live": [["why-live Cart.total", "the shortest chain to it from an entry point"]],
    "suggest-layers": [["suggest-layers", "print a draft for .callweave.toml"]],
    "import-rules": [["import-rules .importlinter", "print its contracts as rules for .callweave.toml"]],
  },
  "Share:": {
    visual: [["visual -o shop.html", "one file to send or publish"]],
    export: [
      ["export -o shop.graphml", "everything, for Gephi or networkx"],
      ["export --format mermaid --around Cart.total", "a diagram for a pull request"],
      ["export -o imports.dot --kinds imports", "the files and their imports, for Graphviz"],
    ],
    push: [
      ["push", "send what has changed"],
      ["push --remove shop", "delete the project shop from the server"],
    ],
  },
  "Keep the graph:": {
    index: [["index ../shop --lang python", "another folder, and one language"]],
    update: [["update --dry-run", "list what has changed since the last index"]],
    watch: [[`watch --ignore "build/**"`, "follow the files, but for some"]],
    "ingest-history": [["ingest-history --max-commits 10000", "read further back"]],
    embed: [["embed", "embed what is new or changed"]],
    repos: [
      ["repos list", "what is stored, and its size"],
      ["repos remove shop", "free what is stored for the root named shop"],
    ],
  },
};

function exampleText(heading: string, examples: Example[]): string {
  return [`\n${heading}`, ...examples.map(([line, meaning]) => `  # ${meaning}\n  callweave ${line}`)].join("\n");
}

/** Call it once all commands have been added. */
export function addHelp(program: Command): void {
  const order = Object.values(HELP).flatMap((commands) => Object.keys(commands));
  (program.commands as Command[]).sort((a, b) => order.indexOf(a.name()) - order.indexOf(b.name()));
  for (const command of program.commands) {
    const [heading, commands] = Object.entries(HELP).find(([, group]) => command.name() in group) ?? [];
    const examples = commands?.[command.name()] ?? [];
    if (heading) command.helpGroup(heading).addHelpText("after", () => exampleText("Examples:", examples));
    for (const inner of command.commands) {
      const own = examples.filter(([line]) => line.startsWith(`${command.name()} ${inner.name()}`));
      inner.addHelpText("after", () => exampleText("Examples:", own));
    }
  }
  program.commandsGroup("Start:").helpCommand("help [command]", "show a command's options and examples");
  program.addHelpText(
    "after",
    "\nIn a project's folder, begin with `callweave init`. `callweave COMMAND --help` has examples.",
  );
}

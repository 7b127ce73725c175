import { fileURLToPath } from "node:url";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Progress } from "../model/progress";
import { describeProgress } from "../model/wording";
import { buildInfo } from "../platform/assets";
import { findProjectRoot, isTooBroad, pathWithin, realRoot } from "../platform/project-root";
import { isTable } from "../config/settings";
import { asText } from "../tools/text/as-text";
import type { Format } from "../tools/tool";
import { describeOthers, innerArguments, MORE_TOOLS } from "./more-tools";
import { Repositories } from "./repositories";
import { INSTRUCTIONS, LEAN_TOOLS, listTools, type ToolSet } from "./tool-list";

/** How long a question waits for the first index: well under the minute after which clients give up on a request. */
const INDEX_WAIT_MS = 20_000;
/** A client lists the tools right after the handshake. Indexing must not stand in the way of that. */
const WARM_UP_DELAY_MS = 150;
const ROOTS_TIMEOUT_MS = 2000;
const PROGRESS_INTERVAL_MS = 250;
/** Time to save the graph once the client has gone. */
const SHUTDOWN_MS = 5000;

export interface ServerOptions {
  root?: string;
  workspaceRoots: string[];
  allowedFolders: string[];
  store?: string;
  tools: ToolSet;
  format: Format;
  onNotice: (message: string) => void;
}

/** Resolves when the client has gone. Only JSON-RPC is written to stdout. */
export async function serveOnStdio(options: ServerOptions): Promise<void> {
  const given = options.root === undefined ? undefined : [realRoot(options.root)];
  const others = options.workspaceRoots.map(realRoot);
  const allowedFolders = options.allowedFolders.map(realRoot);
  const server = new Server(
    { name: "callweave", title: "Callweave", version: buildInfo().version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  let opening: Promise<Repositories> | undefined;
  const repositories = (): Promise<Repositories> =>
    (opening ??= (given ? Promise.resolve(given) : discoverRoots(server)).then(
      (roots) =>
        new Repositories({
          roots: [...roots, ...others],
          allowedFolders,
          store: options.store,
          waitMs: INDEX_WAIT_MS,
          onNotice: options.onNotice,
        }),
    ));

  let warmUp: NodeJS.Timeout | undefined;
  server.oninitialized = () => {
    warmUp = setTimeout(() => void repositories().then((opened) => opened.warmUp()), WARM_UP_DELAY_MS);
  };
  server.onerror = (error) => options.onNotice(`MCP: ${error.message}`);
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listTools(options.tools) }));

  const running = new Set<Promise<unknown>>();
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    const onProgress = throttled((progress, message) => {
      if (progressToken === undefined) return;
      sendNotification({ method: "notifications/progress", params: { progressToken, progress, message } }).catch(
        () => {},
      );
    });
    const isForwarded = params.name === MORE_TOOLS.name;
    if (isForwarded && !params.arguments?.name)
      return { content: [{ type: "text", text: describeOthers(LEAN_TOOLS) }] };
    const name = isForwarded ? String(params.arguments!.name) : params.name;
    const given = (isForwarded ? innerArguments(params.arguments!.arguments) : params.arguments) ?? {};
    const format = (isTable(given) && given.format) || options.format;
    const call = repositories().then((opened) =>
      opened.callTool(name, isTable(given) ? { ...given, format } : given, { signal, onProgress }),
    );
    running.add(call);
    const envelope = await call.finally(() => running.delete(call));
    // Clients show a model the structure where there is one, so text is sent alone.
    if (format === "text")
      return { content: [{ type: "text", text: envelope.text ?? asText(name, envelope) }], isError: !envelope.ok };
    return {
      content: [{ type: "text", text: JSON.stringify(envelope) }],
      structuredContent: envelope,
      isError: !envelope.ok,
    };
  });

  const clientGone = new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    process.stdout.once("error", resolve);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
  });
  await server.connect(new StdioServerTransport());
  await clientGone;

  // A script may write its requests and close stdin at once. It still gets the answers that are quick.
  await atMost(
    SHUTDOWN_MS,
    new Promise(setImmediate).then(() => Promise.allSettled(running)),
  );
  clearTimeout(warmUp);
  await atMost(
    SHUTDOWN_MS,
    opening?.then((opened) => opened.close()),
  );
  await atMost(SHUTDOWN_MS, new Promise((resolve) => setImmediate(() => process.stdout.write("", resolve))));
}

function atMost(milliseconds: number, work: Promise<unknown> | undefined): Promise<unknown> {
  return Promise.race([work, new Promise((resolve) => setTimeout(resolve, milliseconds).unref())]);
}

/** MCP wants `progress` to rise with every notification. Each phase starts at zero, so the notifications are counted. */
function throttled(send: (count: number, message: string) => void): (progress: Progress) => void {
  let sent = 0;
  let sentAt = -Infinity;
  return (progress) => {
    if (performance.now() - sentAt < PROGRESS_INTERVAL_MS) return;
    sentAt = performance.now();
    send(++sent, describeProgress(progress));
  };
}

/** Without `--root`: the client's roots, or the project around the working folder, but never the home folder or `/`. */
async function discoverRoots(server: Server): Promise<string[]> {
  const usable = (find: () => string): string[] => {
    try {
      return [find()].filter((root) => !isTooBroad(root));
    } catch {
      return [];
    }
  };
  const around = usable(() => findProjectRoot(process.cwd()));
  if (!server.getClientCapabilities()?.roots) return around;
  const { roots } = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS }).catch(() => ({ roots: [] }));
  const offered = roots.flatMap(({ uri }) => usable(() => realRoot(fileURLToPath(uri))));
  // An agent started in a subfolder offers that folder, but means the project whose traces the command line sees.
  const isAroundOffered =
    around[0] !== undefined && offered.every((root) => pathWithin(around[0]!, root) !== undefined);
  return isAroundOffered ? [...around, ...offered] : offered;
}

import { createBirpc } from "birpc";
import { unpack } from "../src/views/packed";
import "./graph/editor-page.css";
import { GraphPage } from "./graph/graph-page";
import {
  type ExtensionFunctions,
  MEMORY_VERSION,
  type PageFunctions,
  RPC_OPTIONS,
  type StoredMemory,
} from "./messages";

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): StoredMemory | undefined;
  setState(state: StoredMemory): void;
};

const api = acquireVsCodeApi();
const extension = createBirpc<ExtensionFunctions, PageFunctions>(
  {
    go: (state) => page.go(state),
    refresh: () => page.refresh(),
    follow: (folder, symbol) => page.follow(folder, symbol),
    wait: (message) => page.say({ message, hint: "" }),
  },
  {
    ...RPC_OPTIONS,
    post: (message) => api.postMessage(message),
    on: (receive) => addEventListener("message", ({ data }) => void receive(data)),
  },
);

const { isList = document.body.matches(".vscode-using-screen-reader"), followsCursor = false } = api.getState() ?? {};
const page: GraphPage = new GraphPage(
  document.body,
  {
    view: (state) => extension.view(state).then(unpack),
    save: (folder, file) => void extension.save(folder, file),
    copy: (text) => void extension.copy(text),
    editor: {
      details: (folder, id, line) => extension.details(folder, id, line),
      lines: (folder, places) => extension.lines(folder, places),
      open: (folder, places) => void extension.open(folder, places),
      act: (folder, action) => void extension.act(folder, action),
      changed(memory, title) {
        api.setState({ ...memory, version: MEMORY_VERSION });
        void extension.changed(memory, title);
      },
    },
  },
  { isList, followsCursor },
);
// The editor gives the focus to the page as a whole.
addEventListener("focus", () => document.activeElement === document.body && page.focus());
void extension.ready().then((state) => page.go(state));

import { unpack } from "../src/views/packed";
import { DashboardPage } from "./dashboard/dashboard-page";
import type { DashboardState, MessageFromDashboard, MessageToDashboard } from "./dashboard/messages";

declare function acquireVsCodeApi(): {
  postMessage(message: MessageFromDashboard): void;
  getState(): DashboardState | undefined;
  setState(state: DashboardState): void;
};

const editor = acquireVsCodeApi();
const state = editor.getState() ?? { folder: "", treemap: {} };
const remember = (change: Partial<DashboardState>): void => editor.setState(Object.assign(state, change));
const page = new DashboardPage(document.body, state.treemap, {
  isEditor: true,
  send: (message) => editor.postMessage(message),
  remember: (treemap) => remember({ treemap }),
});

window.addEventListener("message", ({ data }: MessageEvent<MessageToDashboard>) => {
  if (data.type === "notice") return page.say(data.message, data.hint);
  remember({ folder: data.folder });
  page.show(unpack(data.dashboard));
});
editor.postMessage({ type: "ready" });

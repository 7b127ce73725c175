import type { MessageFromPage, MessageToPage, PageState } from "../messages";

declare function acquireVsCodeApi(): { postMessage(message: unknown): void; setState(state: unknown): void };

/** The page's only way out, so that it can be hosted by something other than the editor. */
export interface PageHost {
  send(message: MessageFromPage): void;
  remember(state: PageState): void;
}

export function connectToEditor(receive: (message: MessageToPage) => void): PageHost {
  const api = acquireVsCodeApi();
  window.addEventListener("message", (event: MessageEvent<MessageToPage>) => receive(event.data));
  return { send: (message) => api.postMessage(message), remember: (state) => api.setState(state) };
}

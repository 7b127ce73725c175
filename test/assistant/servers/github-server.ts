/**
 * Pull request 7 of shop/shop. Each request and each answer is checked against GitHub's description, and the answers
 * are its examples with our values in them. What the description says only in words is written out here.
 */
import type { ServerResponse } from "node:http";
import { operationAt } from "./github-description";
import { type Received, sendJson, serve } from "./serve";

export const TOKENS = { read: "reading-token", write: "writing-token", person: "personal-token" };
const BOT = { login: "github-actions[bot]", type: "Bot" };
const PERSON = { login: "maintainer", type: "User" };

export interface Pull {
  base: string;
  head: string;
  files: { filename: string; patch?: string }[];
}

function takesComment({ files }: Pull, { path, line, start_line: first = line, side, body }: any): boolean {
  const hunks = [...(files.find(({ filename }) => filename === path)?.patch ?? "").matchAll(/^@@ \S+ \+(\d+),(\d+)/gm)];
  const isInHunk = hunks.some(([, start, count]) => Number(start) <= first && line < Number(start) + Number(count));
  return isInHunk && first <= line && side === "RIGHT" && body.length <= 65_536;
}

export async function githubServer(pull: Pull) {
  const state = {
    pull,
    reviews: [] as any[],
    comments: [] as any[],
    /** Where a request or an answer departed from the description. */
    faults: [] as string[],
    /** Answers a request in GitHub's place by returning true. */
    intercept: (_request: Received, _response: ServerResponse): unknown => false,
  };
  let lastId = 100;

  function answer({ method, url, body, headers }: Received, response: ServerResponse): void {
    const refuse = (status: number, message: string, more = {}) => sendJson(response, status, { message, ...more });
    // The repository was once shop/old.
    if (url.pathname.startsWith("/repos/shop/old/")) {
      const location = String(url).replace("/repos/shop/old/", "/repositories/1/");
      return sendJson(response, method === "GET" ? 301 : 307, { message: "Moved Permanently" }, { location });
    }
    const named = new URL(String(url).replace("/repositories/1/", "/repos/shop/shop/"));
    const operation = operationAt(method, named);
    const token = headers.authorization?.split(" ")[1];
    if (token && !Object.values(TOKENS).includes(token)) return refuse(401, "Bad credentials");
    if (!operation || !/^\/(user$|repos\/shop\/shop\/pulls\/(7|comments)\b)/.test(named.pathname))
      return refuse(404, "Not Found");
    const faults = [...operation.requestFaults(body), ...(headers["user-agent"] ? [] : ["no User-Agent"])];
    state.faults.push(...faults);
    if (faults.length > 0) return refuse(422, "Invalid request", { errors: faults });
    const user = token === TOKENS.person ? PERSON : BOT;
    if (operation.id === "users/get-authenticated" ? user === BOT : method !== "GET" && token === TOKENS.read)
      return refuse(403, "Resource not accessible by integration");

    const send = (value: any, more = {}) => {
      const shaped = (fields: any) => {
        const example = [operation.example()].flat()[0];
        const merged = Object.entries<any>(fields).map(([key, each]) => [
          key,
          each?.constructor === Object ? { ...example[key], ...each } : each,
        ]);
        return JSON.parse(JSON.stringify({ ...example, ...Object.fromEntries(merged) }));
      };
      const whole = Array.isArray(value) ? value.map(shaped) : shaped(value);
      state.faults.push(...operation.answerFaults(whole).map((fault) => `${operation.id}: ${fault}`));
      sendJson(response, operation.status, whole, more);
    };
    const sendPage = (list: object[]) => {
      const [page, size] = [
        Number(url.searchParams.get("page") ?? 1),
        Math.min(100, Number(url.searchParams.get("per_page") ?? 30)),
      ];
      const next = new URL(url);
      next.searchParams.set("page", String(page + 1));
      send(
        list.slice((page - 1) * size, page * size),
        page * size < list.length ? { link: `<${next}>; rel="next"` } : {},
      );
    };
    const add = (list: object[], fields: object) => {
      list.push({ id: ++lastId, html_url: `${url.origin}/shop/shop/pull/7#${lastId}`, user, ...fields });
      return list.at(-1);
    };
    const addComment = (comment: object) =>
      add(state.comments, { in_reply_to_id: undefined, start_line: null, ...comment });
    const edit = (list: any[]) => {
      const found = list.find(({ id }) => url.pathname.endsWith(`/${id}`));
      return found?.user.login === user.login ? send(Object.assign(found, body)) : refuse(404, "Not Found");
    };
    const written = operation.id === "pulls/create-review-comment" ? [body] : (body?.comments ?? []);
    if (body?.body?.length > 65_536 || !written.every((comment: object) => takesComment(state.pull, comment)))
      return refuse(422, "Unprocessable Entity", { errors: ["Line could not be resolved"] });
    switch (operation.id) {
      case "users/get-authenticated":
        return send(user);
      case "pulls/get":
        return send({ number: 7, base: { sha: state.pull.base }, head: { sha: state.pull.head } });
      case "pulls/list-files":
        return sendPage(state.pull.files.map(({ filename, patch }) => ({ filename, patch })));
      case "pulls/list-reviews":
        return sendPage(state.reviews);
      case "pulls/list-review-comments":
        return sendPage(state.comments);
      case "pulls/create-review":
        written.forEach(addComment);
        return send(
          add(state.reviews, {
            body: body.body,
            state: body.event ? "COMMENTED" : "PENDING",
            commit_id: body.commit_id,
          }),
        );
      case "pulls/create-review-comment":
        return send(addComment(body));
      case "pulls/update-review":
        return edit(state.reviews);
      case "pulls/update-review-comment":
        return edit(state.comments);
      default:
        state.faults.push(`The mock lacks ${operation.id}`);
        return refuse(404, "Not Found");
    }
  }

  const server = await serve((request, response) => state.intercept(request, response) || answer(request, response));
  return { ...server, state, writes: () => server.requests.filter(({ method }) => method !== "GET") };
}

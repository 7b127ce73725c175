/** What requests a URL from JavaScript. A wrapper of the project's own needs no rule, since rules follow its callers. */
import { HOLE, VISIT } from "../../model/wiring";
import type { Call, Framework, Value, Wire } from "../framework";
import { HTTP_METHODS, VERBS } from "../support/paths";

const GLOBAL = "{,window.,globalThis.,self.,global.}";
const AXIOS = "{axios,axios.{create,AxiosInstance,Axios}(),@nestjs/axios.HttpService()}";
const NAMES_A_URL = /(?:path|ur[li]|endpoint|route)$/i;
const KY = "{ky,got}{,.{create,extend}()}";

export const fetchClient: Framework = {
  name: "fetch",
  family: "typescript",
  gives: {
    "query-string.stringifyUrl()": (made) => made.madeBy()[0]!.arg(0).get("url"),
    "URL().{href,toString()}": ({ owner }) => urlsOf(owner)[0],
    "String()": (made) => urlsOf(made.madeBy()[0]!.arg(0))[0],
  },
  calls: {
    [`{${GLOBAL}fetch,undici.fetch,node-fetch,cross-fetch,cross-fetch.fetch,isomorphic-fetch,$fetch,useFetch,ofetch.{ofetch,$fetch}}`](
      call,
      wire,
    ) {
      const [request] = call.arg(0).madeBy("Request");
      const method = methodIn(call.arg(1)) ?? (request && methodIn(request.arg(1))) ?? "GET";
      send(method, urlsOf((request ?? call).arg(0)), call.arg(1).get("baseURL"), wire);
    },
    "{EventSource,WebSocket,navigator.sendBeacon}"(call, wire) {
      send({ EventSource: "GET", WebSocket: "WS" }[call.name] ?? "POST", urlsOf(call.arg(0)), undefined, wire);
    },
    "XMLHttpRequest().open": (call, wire) => send(call.arg(0).text ?? HOLE, urlsOf(call.arg(1)), undefined, wire),
  },
};

export const axios: Framework = {
  name: "axios",
  title: "axios",
  family: "typescript",
  packages: ["axios", "@nestjs/axios", "ky", "got"],
  calls: {
    [`{${AXIOS},${KY}}.{${VERBS},postForm,putForm,patchForm}`]: (call, wire) =>
      send(call.name.replace("Form", ""), urlsOf(call.arg(0)), baseOf(call.receiver), wire),
    [`${AXIOS}.request`]: (call, wire) => sendConfigured(call, call.receiver, wire),
    "{axios,ky,got,axios.{create,AxiosInstance}()}": (call, wire) => sendConfigured(call, call.callee, wire),
  },
};

export const testClients: Framework = {
  name: "supertest",
  title: "supertest",
  family: "typescript",
  packages: ["supertest", "superagent"],
  calls: {
    [`{{supertest,superagent}{,/lib/agent}{,.*}(),superagent}.{${VERBS},del}`]: (call, wire) =>
      send(call.name === "del" ? "DELETE" : call.name, call.arg(0).texts, undefined, wire),
  },
};

export const browserTests: Framework = {
  name: "playwright",
  title: "Playwright",
  family: "typescript",
  packages: ["@playwright", "playwright", "cypress"],
  calls: { "<any>.{goto,visit}": (call, wire) => send(VISIT, call.arg(0).texts, undefined, wire) },
};

/**
 * Generators copy their transport into the project, and it builds the URL at run time. But each writes an operation as
 * one call that holds the OpenAPI path as it is, so these rules go by that shape.
 */
export const generatedClients: Framework = {
  name: "OpenAPI clients",
  family: "typescript",
  calls: {
    [`<any>.{${VERBS},request}`](call, wire) {
      // One generator passes its configuration first.
      const options = [call.arg(0), call.arg(1)].find(({ isRecordInPlace }) => isRecordInPlace);
      const key = options && ["url", "path"].find((each) => options.keys.includes(each));
      if (!key) return;
      const isVerb = HTTP_METHODS.includes(call.name);
      if (isVerb && (key !== "url" || !call.arg(0).isRecordInPlace)) return;
      const method = isVerb ? call.name : options.get("method").text;
      if (method !== undefined && !call.callee.is(`{axios,@nestjs/axios}**`))
        sendTemplate(method, options.get(key), wire);
    },
    [`<any>.${VERBS.toUpperCase()}`](call, wire) {
      if (call.callee.is("openapi-fetch**")) sendTemplate(call.name, call.arg(0), wire);
    },
    // OpenAPI Generator's axios client parses the path against a stand-in, and sends it from elsewhere.
    "<any>.setSearchParams"(call, wire) {
      const [url] = call.arg(0).madeBy("URL");
      const [made] = url?.arg(1).text === "https://example.com" ? call.caller.held.awaited.get("options").each : [];
      if (made) sendTemplate(made.get("method").text ?? HOLE, url!.arg(0), wire, url);
    },
  },
};

/** Clients are too many to list, and a wrapper cannot always be followed. But nearly all spell a request the same way. */
export const unknownClients: Framework = {
  name: "other clients",
  family: "typescript",
  calls: {
    "<any>.{get,post,put,patch,delete,del}"(call, wire) {
      if (!/^(?:get|post|put|patch|delete|del)$/.test(call.spelledName)) return;
      const given = call.arg(0);
      // Asking the callers of every `map.get(key)` would be slow.
      const urls = (NAMES_A_URL.test(given.parameterName ?? "") ? given.texts : given.ownTexts).filter((url) =>
        /^\0?\/\w/.test(url),
      );
      // What takes a function there declares a route, or mocks one.
      if (urls.length === 0 || call.callee.is("{nock,Map,WeakMap,Set}**") || call.args.at(-1)!.kind === "function")
        return;
      for (const url of urls) wire.seemsToRequest(call.spelledName.replace(/^del$/, "delete"), HOLE + url);
    },
  },
};

export const swr: Framework = {
  name: "swr",
  title: "SWR",
  family: "typescript",
  packages: ["swr"],
  calls: { "{swr,swr/immutable}": (call, wire) => sendTemplate("GET", call.arg(0), wire) },
};

function sendTemplate(method: string, path: Value, wire: Wire, at?: Call): void {
  for (const text of path.texts.filter((each) => each.startsWith("/")))
    wire.request(method === HOLE ? undefined : method, HOLE + text.replace(/\{[^{}]*\}/g, HOLE), at);
}

function sendConfigured(call: Call, client: Value, wire: Wire): void {
  const first = call.arg(0);
  const options = first.get("url").texts.length > 0 ? first : call.arg(1);
  const base = options.own("baseURL").exists ? options.get("baseURL") : baseOf(client);
  send(methodIn(options) ?? "GET", options === first ? first.get("url").texts : urlsOf(first), base, wire);
}

/** A hole where the options may hold one that is not known. */
function methodIn(options: Value): string | undefined {
  const method = options.get("method");
  const isUnknown =
    method.exists ||
    (options.exists && options.keys.length === 0 && !options.isRecordInPlace && options.each.length > 0);
  return method.texts.length > 0 ? method.texts.join() : isUnknown ? HOLE : undefined;
}

function baseOf(client: Value): Value | undefined {
  const options = client.madeBy("{axios,ky,got}.{create,extend}")[0]?.arg(0);
  return options && ["baseURL", "prefixUrl"].map((key) => options.get(key)).find(({ exists }) => exists);
}

function urlsOf(given: Value): string[] {
  const parsed = given.madeBy("URL").flatMap((call) => {
    const base = call.arg(1).exists ? (call.arg(1).baseText ?? HOLE) : "";
    return call
      .arg(0)
      .texts.map((url) =>
        /^\/|:\/\//.test(url)
          ? (/^\w+:\/\/[^/]*/.exec(url.includes("://") ? "" : base)?.[0] ?? "") + url
          : base.replace(/[^/\0]*$/, "") + url,
      );
  });
  return [...given.texts, ...parsed];
}

/** @param methods with commas between them */
function send(methods: string, urls: string[], base: Value | undefined, wire: Wire): void {
  const start = base?.exists ? (base.baseText ?? HOLE).replace(/\/$/, "") : undefined;
  for (const url of urls) {
    const whole = start === undefined || url.includes("://") ? url : `${start}/${url.replace(/^\//, "")}`;
    for (const method of methods.split(",")) wire.request(method.includes(HOLE) ? undefined : method, whole);
  }
}

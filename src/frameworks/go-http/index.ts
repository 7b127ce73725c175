/** Go's `net/http`, and the routers over it: Gin, Echo, chi and gorilla/mux. */
import { HOLE } from "../../model/wiring";
import type { Call, Framework, Value, Wire } from "../framework";
import { asSegments, fromBraces, fromColons, HTTP_METHODS, textOr, VERBS } from "../support/paths";

const MUX = "net/http{,.DefaultServeMux,.{NewServeMux,ServeMux}()}";
const CLIENT = "net/http{,.DefaultClient,.Client(),/httptest.**.Client()}";
const GIN = "github.com/gin-gonic/gin.{Default,New,Engine,RouterGroup,IRouter,IRoutes}().**";
const ECHO = "github.com/labstack/echo{,/v4,/v5}.{New,Echo,Group}().**";
const CHI = "github.com/go-chi/chi{,/v5}.{NewRouter,NewMux,Router,Mux}().**";
const GORILLA = "github.com/gorilla/mux.{NewRouter,Router}().**";
const UPPER_VERBS = VERBS.toUpperCase();
const TITLE_VERBS = `{${HTTP_METHODS.map((each) => each[0]!.toUpperCase() + each.slice(1)).join()}}`;

export const netHttp: Framework = {
  name: "net/http",
  title: "net/http",
  family: "go",
  packages: ["net/http"],
  gives: {
    [`net/http.Method${TITLE_VERBS}`]: ({ name }) => name.slice("Method".length).toUpperCase(),
    "fmt.Sprintf()"(made) {
      const [format, ...values] = made.madeBy()[0]!.args;
      return format?.text?.replace(/%[-+# \d.]*[a-z]/g, () => values.shift()?.baseText ?? HOLE);
    },
  },
  calls: {
    [`${MUX}.{Handle,HandleFunc}`](call, wire) {
      const [strip] = call.arg(1).madeBy("net/http.StripPrefix");
      const inner = routerIn(strip?.arg(1) ?? call.arg(1));
      const through = wrappersOf(call.arg(1));
      if (inner)
        return wire.mount({
          child: inner,
          parent: call.receiver,
          prefix: asSegments(strip?.arg(0).text ?? ""),
          through,
        });
      for (const pattern of call.arg(0).texts) {
        const [, method, path] = /^(?:([A-Z]+)\s+)?[^/\0]*(.*)$/.exec(pattern)!;
        addRoute(call, method ? [method] : [], [fromBraces(path!.replace("{$}", ""))], call.arg(1), [], wire);
      }
    },
    [`${CLIENT}.{Get,Head,Post,PostForm}`]: (call, wire) => request(call.name.replace("Form", ""), call.arg(0), wire),
    "net/http{,/httptest}.NewRequest": (call, wire) => request(call.arg(0).text, call.arg(1), wire),
    "net/http{,/httptest}.NewRequestWithContext": (call, wire) => request(call.arg(1).text, call.arg(2), wire),
  },
};

export const gin: Framework = {
  name: "gin",
  title: "Gin",
  family: "go",
  packages: ["github.com/gin-gonic/gin"],
  gives: { [`${GIN}.Use()`]: ({ owner }) => owner },
  calls: {
    [`${GIN}.{${UPPER_VERBS},Any,Handle}`](call, wire) {
      const [paths, ...through] = call.args.slice(Number(call.name === "Handle"));
      const handler = through.pop();
      if (handler) addRoute(call, methodsOf(call), paths!.texts.map(colonPath), handler, through, wire);
    },
    [`${GIN}.Group`]: addGroup,
    [`${GIN}.Use`]: (call, wire) => wire.guard(call.receiver, call.args, { ordered: true }),
    [`${GIN}.{NoRoute,NoMethod}`]: (call, wire) => wire.entry("hook", call.arg(0)),
  },
};

export const echo: Framework = {
  name: "echo",
  title: "Echo",
  family: "go",
  packages: ["github.com/labstack/echo"],
  calls: {
    [`${ECHO}.{${UPPER_VERBS},Any,Add}`](call, wire) {
      const [paths, handler, ...through] = call.args.slice(Number(call.name === "Add"));
      if (handler) addRoute(call, methodsOf(call), paths!.texts.map(colonPath), handler, through, wire);
    },
    [`${ECHO}.Group`]: addGroup,
    [`${ECHO}.{Use,Pre}`]: (call, wire) => wire.guard(call.receiver, call.args),
  },
};

export const chi: Framework = {
  name: "chi",
  title: "chi",
  family: "go",
  packages: ["github.com/go-chi/chi"],
  calls: {
    [`${CHI}.{${TITLE_VERBS},Handle,HandleFunc,Method,MethodFunc}`](call, wire) {
      const hasMethod = call.name.startsWith("Method");
      const [paths, handler] = call.args.slice(Number(hasMethod));
      const methods = hasMethod ? call.arg(0).texts : call.name.startsWith("Handle") ? [] : [call.name];
      if (handler) addRoute(call, methods, paths!.texts.map(bracedPath), handler, [], wire);
    },
    [`${CHI}.{Route,Mount}`]: (call, wire) =>
      wire.mount({ child: call.arg(1), parent: call.receiver, prefix: bracedPath(textOr(call.arg(0), "")) }),
    [`${CHI}.Group`]: (call, wire) => wire.mount({ child: call.arg(0), parent: call.receiver }),
    [`${CHI}.With`]: (call, wire) => wire.mount({ child: call, parent: call.receiver, through: call.args }),
    [`${CHI}.Use`]: (call, wire) => wire.guard(call.receiver, call.args),
  },
};

export const gorilla: Framework = {
  name: "gorilla/mux",
  title: "gorilla/mux",
  family: "go",
  packages: ["github.com/gorilla/mux"],
  calls: {
    [`${GORILLA}.{Handle,HandleFunc}`](call, wire) {
      const methods = call.chained.find(({ name }) => name === "Methods")?.args.flatMap(({ texts }) => texts) ?? [];
      addRoute(call, methods, call.arg(0).texts.map(fromBraces), call.arg(1), [], wire);
    },
    [`${GORILLA}.Subrouter`](call, wire) {
      const [before] = call.receiver.madeBy();
      const prefix = before?.name === "PathPrefix" ? bracedPath(textOr(before.arg(0), "")) : "";
      wire.mount({ child: call, parent: before?.receiver, prefix });
    },
    [`${GORILLA}.Use`]: (call, wire) => wire.guard(call.receiver, call.args),
  },
};

function colonPath(path: string): string {
  return path && `/${fromColons(path)}`;
}

function bracedPath(path: string): string {
  return asSegments(fromBraces(path).replace(/\*$/, "{rest*}"));
}

function methodsOf(call: Call): string[] {
  return call.name === "Any" ? [] : call.name === "Handle" || call.name === "Add" ? call.arg(0).texts : [call.name];
}

function addGroup(call: Call, wire: Wire): void {
  const prefix = colonPath(textOr(call.arg(0), ""));
  wire.mount({ child: call, parent: call.receiver, prefix, through: call.args.slice(1) });
}

function addRoute(call: Call, methods: string[], paths: string[], given: Value, through: Value[], wire: Wire): void {
  const handler = given.member("ServeHTTP").definitions[0] ?? given;
  for (const path of paths)
    wire.route({ methods, path, handler, through: [...through, ...wrappersOf(given)], scope: call.receiver });
}

const MAX_WRAPPERS = 6;

/** The router that a handler is, or wraps. */
function routerIn(handler: Value, depth = 0): Value | undefined {
  if (handler.is(`{${MUX},github.com/go-chi/chi{,/v5}.*(),github.com/gorilla/mux.*()}`)) return handler;
  const inner = depth < MAX_WRAPPERS ? handler.madeBy().flatMap(({ args }) => args) : [];
  return inner.map((each) => routerIn(each, depth + 1)).find((each) => each !== undefined);
}

/** Middleware is written as a function of the project's around the handler: `authorized(show)`. */
function wrappersOf(handler: Value, depth = 0): Value[] {
  return (depth < MAX_WRAPPERS ? handler.madeBy() : []).flatMap(({ callee, args }) => {
    const inner = args.filter((each) => routerIn(each) ?? each.unwrapped.some(({ kind }) => kind === "function"));
    const deeper = inner.flatMap((each) => wrappersOf(each, depth + 1));
    return inner.length > 0 && callee.kind === "function" ? [callee, ...deeper] : deeper;
  });
}

function request(method: string | undefined, urls: Value, wire: Wire): void {
  for (const url of urls.texts) wire.request(method, url);
}

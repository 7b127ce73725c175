/** Rails. It is loaded by Bundler and not by the files that use it, so its rules go by a file's place and a class's base. */
import { placeholder } from "../../model/wiring";
import type { Call, Framework, Wire } from "../framework";
import { HTTP_METHODS, textsIn } from "../support/paths";
import { ACTION_CALLBACKS } from "./controllers";
import { models } from "./models";
import { addResources, addRoute } from "./routes";
import { addImplicitViews, addRender, viewContext } from "./views";

const ROUTES_FILE = /(?:^|\/)config\/routes(?:\/.*)?\.rb$/;
const TEST_FILE = /(?:^|\/)(?:test|spec)\//;
const NAMING_METHODS = [
  ...ACTION_CALLBACKS,
  "{before,around,after}_{save,create,update,destroy,validation,perform,enqueue}",
  "after_{commit,rollback,initialize,find,touch,create_commit,update_commit,destroy_commit,save_commit}",
  "validate,validates,helper_method,rescue_from,layout",
];

export const rails: Framework = {
  name: "rails",
  title: "Rails",
  family: "ruby",
  file: addImplicitViews,
  calls: {
    "<any>.{render,render_to_string,layout}": addRender,
    "<any>.{resources,resource}"(call, wire) {
      if (ROUTES_FILE.test(call.caller.file)) addResources(call, wire);
    },
    [`<any>.{${HTTP_METHODS.join()},match,root,visit}`](call, wire) {
      const { file } = call.caller;
      if (ROUTES_FILE.test(file)) addRoute(call, wire);
      else if (TEST_FILE.test(file) && !/match|root/.test(call.name)) request(call, wire);
    },
    [`<any>.{${NAMING_METHODS.join()}}`](call, wire) {
      const { caller: type, name } = call;
      if (type.kind !== "class") return;
      const named = [
        ...(/^(?:validates|rescue_from)$/.test(name) ? [] : call.args),
        ...["if", "unless", "with"].map((key) => call.arg(key)),
      ];
      for (const method of named.flatMap(textsIn)) wire.link("hook", type.member(method));
    },
    "<any>.{perform_later,perform_now,perform_async,perform_in,perform_at}"({ receiver }, wire) {
      const job = receiver.madeBy().find(({ name }) => name === "set")?.receiver ?? receiver;
      wire.link("task", job.member("perform"));
    },
  },
  subclasses: {
    "{ActiveJob.Base,Sidekiq.{Job,Worker}}": (type, wire) => wire.entry("task", type.member("perform"), type.name),
  },
  summary: { ...models, supplied: viewContext },
};

function request(call: Call, wire: Wire): void {
  const method = call.name === "visit" ? "GET" : call.name;
  const target = call.arg(0);
  const name = /^(\w+)_(?:path|url)$/.exec(target.madeBy()[0]?.name ?? "")?.[1];
  for (const url of target.texts) if (url.startsWith("/")) wire.request(method, url);
  if (name !== undefined && target.texts.length === 0) wire.request(method, placeholder("route-name", name));
}

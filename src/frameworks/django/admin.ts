import type { Value, Wire } from "../framework";
import { textsIn } from "../support/paths";
import { appOf } from "./models";
import { addPatterns, ADMIN_SITE } from "./urls";

/** The path of each standard view, by its name. */
const VIEWS = {
  changelist: "",
  add: "add/",
  history: "{object_id}/history/",
  delete: "{object_id}/delete/",
  change: "{object_id}/change/",
};
const NAMING_OPTIONS = ["list_display", "readonly_fields", "fields", "actions"];

/** The views that an admin class replaces or adds, and the methods that its options name in strings. */
export function addAdmin(models: Value[], admin: Value, wire: Wire): void {
  for (const model of models.filter(({ kind }) => kind === "class")) {
    const [app, name] = [appOf(model), model.name.toLowerCase()];
    const scope = `${ADMIN_SITE} ${app} ${name}`;
    wire.mount({ child: scope, parent: ADMIN_SITE, prefix: `${app}/${name}/` });
    for (const [view, path] of Object.entries(VIEWS))
      wire.route({ path, handler: admin.own(`${view}_view`), scope, name: `${app}_${name}_${view}`, ifMounted: true });
    addPatterns(admin.own("get_urls").held, scope, admin.file, wire);
    for (const filter of admin.own("list_filter").items.filter(({ kind }) => kind === "class"))
      for (const name of ["lookups", "queryset"]) wire.link("hook", filter.member(name), { from: admin });
    for (const option of NAMING_OPTIONS.flatMap((each) => textsIn(admin.own(each)))) {
      const [method] = [admin, model]
        .flatMap((type) => type.member(option).each)
        .filter(({ kind }) => kind === "function");
      if (method) wire.link("hook", method, { from: admin });
    }
  }
}

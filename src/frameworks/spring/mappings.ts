import { HOLE } from "../../model/wiring";
import type { Call, Value, Wire } from "../framework";
import { asSegments, fromBraces, textOr, textsIn } from "../support/paths";

const WEB = "org.springframework.web.bind.annotation";
const MAPPING = `${WEB}.{Request,Get,Post,Put,Patch,Delete}Mapping`;
const SECURED =
  "{org.springframework.security.**.{PreAuthorize,PostAuthorize,Secured},{jakarta,javax}.annotation.security.RolesAllowed}";

interface Mapping {
  annotation: Call;
  method: Value;
  verbs: string[];
  path: string;
}

/** A controller may inherit its mappings, as from an interface that is generated. */
function mappingsOf(type: Value): Mapping[] {
  const [onType] = type.lineage.flatMap((each) => each.annotations(`${WEB}.RequestMapping`));
  return type.lineage
    .flatMap(({ members }) => members)
    .filter(({ kind }) => kind === "function")
    .flatMap((method) =>
      method.annotations(MAPPING).flatMap((annotation) => {
        const verbs = [annotation, ...(onType ? [onType] : [])].map(verbsOf).find(({ length }) => length > 0) ?? [];
        const paths = pathsOf(onType).flatMap((prefix) => pathsOf(annotation).map((own) => asSegments(prefix) + own));
        return paths.map((path) => ({ annotation, method, verbs, path }));
      }),
    );
}

function verbsOf(annotation: Call): string[] {
  if (annotation.name === "RequestMapping") return annotation.arg("method").items.map(({ name }) => name);
  return [annotation.name.replace("Mapping", "")];
}

/** `${key:default}` is a property, which is listed with its default. */
function pathsOf(annotation: Call | undefined): string[] {
  if (!annotation) return [""];
  const given = annotation.arg(0, "value", "path");
  const written = [...new Set([...textsIn(given), ...annotation.args.flatMap(({ texts }) => texts)])];
  return (written.length > 0 ? written : [textOr(given, "")]).map((path) => {
    const filled = path.replace(/\$\{[^:}]*(?::([^}]*))?\}/g, (_, fallback?: string) => fallback ?? HOLE);
    return filled && `/${fromBraces(filled).replace(/\*\*$/, "{rest*}")}`;
  });
}

export function addController(type: Value, wire: Wire): void {
  const own = type.members;
  const prepared = own.filter(
    (each) =>
      each.annotations(`${WEB}.{ModelAttribute,InitBinder}`).length > 0 && each.annotations(MAPPING).length === 0,
  );
  for (const { annotation, method, verbs, path } of mappingsOf(type)) {
    const isOwn = method.parent.id === type.id;
    const overrides = (each: Value): boolean =>
      each.name === method.name && each.parameters.length === method.parameters.length;
    const handler = isOwn ? method : (own.find(overrides) ?? method);
    if (handler.id !== method.id && handler.annotations(MAPPING).length > 0) continue;
    const checks = [type, handler].flatMap((each) => each.annotations(SECURED).map(({ callee }) => callee));
    const at = isOwn ? annotation : handler.id === method.id ? type : handler;
    wire.route({ methods: verbs, path, handler, through: [...checks, ...prepared], at });
  }
}

/** On a Feign client, a mapping says what calling the method requests. */
export function addDeclaredRequests(type: Value, base: string, wire: Wire): void {
  for (const { method, verbs, path } of mappingsOf(type))
    wire.request(verbs[0] ?? "GET", base + path.replace(/\{[^{}]*\}/g, HOLE), method);
}

export function requestTemplate(method: string | undefined, url: Value, wire: Wire): void {
  for (const text of url.texts) wire.request(method, text.replace(/\{[^{}]*\}/g, HOLE));
}

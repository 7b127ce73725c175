/** A declaration file that neither imports nor exports gives its types to every file. */
import type { FileFacts } from "../../../model/facts";
import type { AutoImports } from "../../language";
import { nearestPath } from "../../support/paths";

const DECLARATION_FILE = /\.d\.ts$/;
/** A project only adds to these, and the platform declares the rest of them. */
const OF_THE_PLATFORM =
  /^(?:Window|Document|Navigator|Console|(?:Readonly)?(?:Array|Map|Set)|String|Number|Object|Function|Promise|Date|Error|RegExp|JSON|Math|Request|Response|ImportMeta|(?:HTML\w*|SVG\w*)?Element|Event|\w+(?:Constructor|EventMap))$/;

/** No identifier can be spelled so. */
function globalName(name: string): string {
  return `global ${name}`;
}

export function offerGlobalTypes(path: string, { declarations, imports, exports }: FileFacts): void {
  if (!DECLARATION_FILE.test(path) || exports!.length > 0 || imports.some(({ typeOnly }) => !typeOnly)) return;
  declarations.forEach(({ kind, name, parent }, to) => {
    if (parent === 0 && name && (kind === "interface" || kind === "typeAlias") && !OF_THE_PLATFORM.test(name))
      exports!.push([globalName(name), { op: "ref", to }]);
  });
}

export function globalTypes(name: string, file: string, declaring: () => readonly string[]): AutoImports {
  const files = /^[A-Z]/.test(name) ? declaring().filter((path) => DECLARATION_FILE.test(path)) : [];
  const nearest = nearestPath(files, file);
  return nearest === undefined ? [] : [{ file: nearest, name: globalName(name) }];
}

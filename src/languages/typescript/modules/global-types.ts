/** `declare global`, and a declaration file that neither imports nor exports, give their types to every file. */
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

/** @param marked the declarations inside `declare global` */
export function offerGlobalTypes(path: string, facts: FileFacts, marked: ReadonlySet<number>): void {
  const { declarations, imports, exports } = facts;
  const isAllGlobal = DECLARATION_FILE.test(path) && exports!.length === 0 && imports.every(({ typeOnly }) => typeOnly);
  for (const to of isAllGlobal ? declarations.keys() : marked) {
    const { kind, name, parent } = declarations[to]!;
    if (parent === 0 && name && (kind === "interface" || kind === "typeAlias") && !OF_THE_PLATFORM.test(name))
      exports!.push([globalName(name), { op: "ref", to }]);
  }
}

export function globalTypes(name: string, file: string, declaring: (name: string) => readonly string[]): AutoImports {
  const nearest = /^[A-Z]/.test(name) ? nearestPath(declaring(globalName(name)), file) : undefined;
  return nearest === undefined ? [] : [{ file: nearest, name: globalName(name) }];
}

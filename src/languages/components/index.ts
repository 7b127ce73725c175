/** Vue, Svelte and Astro. Each is translated to TypeScript, in which its markup is a function. */
import type { Language } from "../language";
import { typescript } from "../typescript";
import { translateAstro } from "./astro";
import { extractComponent, type Finisher } from "./extract";
import { finishAstro, finishSvelte, finishVue } from "./finishers";
import { translateSvelte } from "./svelte";
import { translateVue } from "./vue";

export const vue = componentLanguage("vue", { grammars: ["typescript", "tsx"], translate: translateVue }, finishVue);
export const svelte = componentLanguage(
  "svelte",
  { grammars: ["typescript", "tsx"], translate: translateSvelte },
  finishSvelte,
);
export const astro = componentLanguage("astro", { grammars: ["typescript"], translate: translateAstro }, finishAstro);

function componentLanguage(id: string, regions: Language["regions"], finish: Finisher): Language {
  return {
    ...typescript,
    id,
    title: id[0]!.toUpperCase() + id.slice(1),
    extensions: { [`.${id}`]: "typescript" },
    regions,
    extract: (tree, path) => extractComponent(tree, path, finish),
    folderFile: undefined,
  };
}

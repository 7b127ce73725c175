/** What the code that renders a template calls it, and the keys of what templates use beside each other. */

const JINJA_ROOT = /(?<=^|\/)(?:templates?|jinja2?)\//g;

export const filterKey = (name: string): string => `filter ${name}`;
export const tagKey = (name: string): string => `tag ${name}`;
export const libraryKey = (name: string): string => `tag library ${name}`;
export const elementKey = (name: string): string => `element ${name}`;
export const pipeKey = (name: string): string => `pipe ${name}`;
export const macroKey = (template: string, name: string): string => `macro ${name} of ${template}`;

/** Its path below each folder of templates. Outside of one, any folder above it may be the loader's. */
export function jinjaNames(path: string): string[] {
  const below = [...path.matchAll(JINJA_ROOT)].map(({ 0: folder, index }) => path.slice(index + folder.length));
  return below.length > 0 ? below : path.split("/").map((_, at, steps) => steps.slice(at).join("/"));
}

/** `posts/_form`, whatever its format. */
export function railsName(path: string): string {
  return path.replace(/^(?:.*\/)?views\//, "").replace(/\.[^/]*$/, "");
}

/** The name of a partial, as a template or a controller in `folder` asks for it. */
export function partialName(spelled: string, folder: string): string {
  return (spelled.includes("/") ? spelled.replace(/^\//, "") : `${folder}/${spelled}`)
    .replace(/(?<=\/)(?=[^/]+$)/, "_")
    .replace(/\.[^/]*$/, "");
}

/** `posts.form`. */
export function bladeName(path: string): string {
  return path.replace(/^(?:.*\/)?views\/|\.blade\.php$/gi, "").replaceAll("/", ".");
}

/** `owners/find`. */
export function thymeleafName(path: string): string {
  return path.replace(/^.*resources\/templates\/|\.html$/g, "");
}

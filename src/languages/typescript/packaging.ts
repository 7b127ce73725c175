import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { parse } from "jsonc-parser";
import type { PackageFacts, Packaging, ProjectFiles } from "../support/packaging";
import { asObject } from "./modules/manifests";
import { splitSpecifier } from "./modules/workspace";

const ENDING = /(?:\.d)?\.[cm]?[jt]sx?$/;
const AUGMENTATION = /^\s*declare\s+(?:global\b|module\s+["'])/;
const OUTPUT_FOLDERS = /^(?:(?:dist|build|lib|out|esm|cjs|types)\/)+/;

export const scriptPackaging: Packaging = {
  packagesIn: (files) =>
    files.others.filter((path) => posix.basename(path) === "package.json").map((path) => packageOf(path, files)),
  isPublic: (_path, _name, isOffered) => isOffered,
  // A component starts with a tag, or with its front matter.
  isExported: (_name, firstLine) => /^\s*(?:(?:export|declare|(?:module\.)?exports)\b|<|---)/.test(firstLine),
  augmentingLines,
  loadedByName: new RegExp(
    [
      String.raw`\.(?:d|config|conf|stories|story|setup|worker|bench)\.\w+$`,
      String.raw`(?:^|/)(?:\.|\+|__mocks__/|(?:migrations|seeds|seeders|public|static|pages|composables)/)`,
      String.raw`(?:^|/)(?:layouts/.*\.astro|(?:components/(?:content|global)|\.vitepress)/.*\.vue|.*\.(?:global|story)\.vue)$`,
      String.raw`(?:^|/)(?:middleware|proxy|instrumentation[\w-]*|sw|service-worker|gulpfile|Gruntfile|knexfile|gatsby-(?:browser|config|node|ssr)|setupTests|mdx-components)\.\w+$`,
      String.raw`(?:^|/)app/(?:.*/)?(?:page|layout|route|template|loading|error|global-error|not-found|default|sitemap|robots|manifest|\w*-?icon|\w+-image|root|entry\.\w+)\.\w+$`,
    ].join("|"),
  ),
  script: /\brequire\.main\s*===?\s*module\b|\bimport\.meta\.main\b/,
  protocolNames:
    /^(?:\[.*|toString|toJSON|valueOf|then|next|return|throw|handleEvent|ng[A-Z]\w+|on(?:Module|Application)\w+)$/,
  wrappers: /^(?:memoize|bind|bound|action|computed)$/,
  importedPackage(specifier) {
    const { name } = splitSpecifier(specifier.replace(/\?.*/, ""));
    return isBuiltin(name) || !/^(?:@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*$/.test(name) ? undefined : name;
  },
  supplies: (dependency, imported) =>
    dependency === imported || dependency === `@types/${imported.replace(/^@(.*)\//, "$1__")}`,
  unimported:
    /^(?:@types\/.*|react|react-dom|typescript|tslib|reflect-metadata|rxjs|pg|mysql2?|(?:better-)?sqlite3|sharp|zone\.js|@emotion\/.*|@babel\/runtime|core-js|.*(?:font|css|popper).*)$/,
};

function augmentingLines(lines: readonly string[]): Set<number> {
  const found = new Set<number>();
  let blockIndent = Infinity;
  lines.forEach((line, index) => {
    const indent = line.search(/\S/);
    if (indent < 0 || line[indent] === "/") return;
    if (indent <= blockIndent) blockIndent = AUGMENTATION.test(line) ? indent : Infinity;
    if (blockIndent < Infinity) found.add(index + 1);
  });
  return found;
}

function stringsWithin(value: unknown): string[] {
  return typeof value === "string"
    ? [value]
    : typeof value === "object" && value
      ? Object.values(value).flatMap(stringsWithin)
      : [];
}

function packageOf(file: string, { sources, read }: ProjectFiles): PackageFacts {
  const folder = file.replace(/[^/]+$/, "");
  const manifest = asObject(parse(read(file) ?? "", [], { allowTrailingComma: true }));
  const offered = stringsWithin(["main", "module", "types", "browser", "exports"].map((key) => manifest[key]));
  // A manifest names what the build makes, and the source has the same name in another folder.
  const stems = [...offered, ...stringsWithin(manifest.bin), ...(offered.length === 0 ? ["index"] : [])].flatMap(
    (path) => {
      const stem = posix.normalize(path).replace(ENDING, "");
      const inner = stem.replace(OUTPUT_FOLDERS, "");
      return [stem, inner, `src/${inner}`, `${stem}/index`, `src/${inner}/index`];
    },
  );
  const isEntry = (path: string): boolean => {
    const own = path.slice(folder.length).replace(ENDING, "");
    return stems.some((stem) => (stem.includes("*") ? own.startsWith(stem.slice(0, stem.indexOf("*"))) : own === stem));
  };
  const keys = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
  return {
    folder,
    name: typeof manifest.name === "string" ? manifest.name : undefined,
    isLibrary: offered.length > 0,
    entryFiles: sources.filter((path) => path.startsWith(folder) && isEntry(path)),
    dependencies: keys.flatMap((key) =>
      Object.keys(asObject(manifest[key])).map((name) => ({ name, file, isOptional: key !== "dependencies" })),
    ),
  };
}

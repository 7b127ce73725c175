/** Turns the dotted names by which Python's tools speak of modules into globs over the project's paths. */
export class ModuleGlobs {
  private readonly paths: readonly string[];

  /** @param roots The folders that imports start from. Left out, a top package is looked for anywhere. */
  constructor(
    sources: readonly string[],
    private readonly roots?: readonly string[],
  ) {
    this.paths = sources.filter((path) => path.endsWith(".py"));
  }

  /** The module and all below it. Undefined where the project has no such module. */
  within(module: string): string | undefined {
    const stem = this.stemOf(module);
    if (stem === undefined) return undefined;
    // `a.*` is what lies in the package, without the package itself.
    if (stem.includes("*")) return stem.replace(/\/\*+$/, "/!(__init__.py)").replace(/(?<=\w)$/, "{,.py}");
    if (this.paths.some((path) => path.startsWith(`${stem}/`))) return stem;
    return this.paths.includes(`${stem}.py`) ? `${stem}.py` : undefined;
  }

  /** The module's own file alone. */
  itself(module: string): string | undefined {
    const stem = this.stemOf(module);
    if (stem === undefined) return undefined;
    if (stem.includes("*"))
      return `${stem.replace(/\/\*\*$/, "/**/*").replace(/\*$/, "!(__init__)")}{.py,/__init__.py}`;
    return [`${stem}/__init__.py`, `${stem}.py`].find((path) => this.paths.includes(path));
  }

  /** The modules that a name with wildcards stands for today: `*` is one name, and `**` one or more. */
  expand(module: string): string[] {
    const stem = this.stemOf(module);
    if (stem === undefined || !module.includes("*")) return [module];
    const root = stem.slice(0, stem.length - module.length);
    const names = module
      .split(".")
      .map((name) => (name === "**" ? ".+" : name === "*" ? "[^.]+" : name.replace(/\W/g, "\\$&")));
    const pattern = new RegExp(`^${names.join("\\.")}$`);
    return this.paths
      .filter((path) => path.startsWith(root))
      .map((path) =>
        path
          .slice(root.length)
          .replace(/(\/__init__)?\.py$/, "")
          .replaceAll("/", "."),
      )
      .filter((name) => pattern.test(name));
  }

  private stemOf(module: string): string | undefined {
    const top = module.split(".")[0]!;
    if (top.includes("*")) return (this.roots?.[0] ?? "") + module.replaceAll(".", "/");
    const isPackage = (folder: string): boolean => this.paths.includes(`${folder}__init__.py`);
    const roots = this.paths.flatMap((path) => {
      const at = `/${path.replace(/\.py$/, "")}/`.indexOf(`/${top}/`);
      return at < 0 ? [] : path.slice(0, at);
    });
    const root = [...new Set(roots)]
      .filter((folder) => (this.roots ? this.roots.includes(folder) : folder === "" || !isPackage(folder)))
      .sort((a, b) => a.length - b.length)[0];
    return root === undefined ? undefined : root + module.replaceAll(".", "/");
  }
}

/** Folders that hold no code of the project's own, wherever they are. */
const FOREIGN_NAMES = new Set([
  ...[".git", ".hg", ".svn", ".jj"],
  ...["node_modules", "bower_components", "jspm_packages", ".yarn", ".pnpm-store", ".vscode-test"],
  ...[".next", ".nuxt", ".output", ".svelte-kit", ".angular", ".turbo", ".parcel-cache", ".docusaurus"],
  ...["__pycache__", "__pypackages__", "site-packages", ".venv", ".tox", ".nox", ".eggs", ".ipynb_checkpoints"],
  ...[".mypy_cache", ".pytest_cache", ".ruff_cache"],
  ...[".gradle", ".dart_tool", ".build", ".stack-work", "dist-newstyle", "Pods", "CMakeFiles", ".bundle"],
]);
/** A virtual environment, a conda environment and a tool's cache or build folder are known by these, whatever their name. */
const FOREIGN_MARKERS = ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt", "project.assets.json"];
const OUTPUT_NAMES = new Set(["build", "_build", "dist", "out", "coverage", "htmlcov", "target", "vendor"]);
const PACKAGE_MARKERS = [
  "package.json",
  "tsconfig.json",
  "pyproject.toml",
  "setup.py",
  "setup.cfg",
  ...["go.mod", "composer.json", "Gemfile", "pom.xml", "build.gradle", "build.gradle.kts", "build.sbt", "pubspec.yaml"],
];
/** Files that people write and no build does. */
const WRITTEN_SOURCE = /(?<!\.d)\.(?:py|[cm]?ts|tsx|go|rs|java|kt|scala|rb)$/;

export function hasForeignName(name: string): boolean {
  return FOREIGN_NAMES.has(name);
}

export function foreignMarkersIn(names: ReadonlySet<string>): string[] {
  return FOREIGN_MARKERS.filter((marker) => names.has(marker));
}

export function startsPackage(names: ReadonlySet<string>): boolean {
  return PACKAGE_MARKERS.some((marker) => names.has(marker));
}

/** For a folder at the top of a package. One that directly holds written files is source, whatever its name. */
export function isBuildOutput(name: string, names: ReadonlySet<string>): boolean {
  return OUTPUT_NAMES.has(name) && ![...names].some((file) => WRITTEN_SOURCE.test(file));
}

/** Whether such an output folder holds only copies of code, the project's or others', even when it is committed. */
export function holdsCopies(name: string): boolean {
  return ["dist", "htmlcov", "vendor"].includes(name);
}

/** Whether a file or folder with this name can change which other files are indexed. */
export function shapesScan(name: string): boolean {
  return name === ".gitignore" || name === ".git" || FOREIGN_MARKERS.includes(name) || PACKAGE_MARKERS.includes(name);
}

/** Whether a file with this path can turn its folder from build output into source, or back. */
export function liesInOutputName(path: string): boolean {
  return OUTPUT_NAMES.has(path.split("/").at(-2) ?? "");
}

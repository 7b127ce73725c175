import { posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { groupBy } from "../../model/collections";
import type { Dependency, PackageFacts, Packaging, ProjectFiles } from "../support/packaging";
import { STANDARD_MODULES } from "./standard-modules";

type Table = Record<string, unknown>;

const MANIFEST = /(?:^|\/)(?:pyproject\.toml|setup\.cfg|setup\.py)$/;
const REQUIREMENTS = ["requirements.txt", "requirements.in", "requirements/base.txt", "requirements/prod.txt"];
const DEVELOPMENT_REQUIREMENTS = [
  "requirements-dev.txt",
  "requirements_dev.txt",
  "requirements-test.txt",
  "requirements/dev.txt",
];
/** Distributions whose module has none of their words. */
const MODULES: Record<string, string> = {
  pillow: "pil",
  beautifulsoup4: "bs4",
  "scikit-learn": "sklearn",
  "scikit-image": "skimage",
  "opencv-python": "cv2",
  attrs: "attr",
  djangorestframework: "restframework",
  "django-cors-headers": "corsheaders",
  "django-filter": "djangofilters",
  mysqlclient: "mysqldb",
  pycryptodome: "crypto",
  protobuf: "google",
  setuptools: "pkgresources",
  dnspython: "dns",
  gitpython: "git",
  pymongo: "bson",
};

export const pythonPackaging: Packaging = {
  packagesIn(files) {
    const manifests = groupBy(
      [...files.others, ...files.sources].filter((path) => MANIFEST.test(path)),
      (path) => path.replace(/[^/]+$/, ""),
    );
    return [...new Set(["", ...manifests.keys()])].map((folder) => packageAt(folder, files));
  },
  isPublic: (path, name) => !name.startsWith("_") && !/(?:^|\/)_(?!_init__)/.test(path),
  isExported: (name) => !name.startsWith("_"),
  loadedByName:
    /(?:^|\/)(?:setup|wsgi|asgi|conf|noxfile|fabfile|locustfile|dodo|sitecustomize|gunicorn\w*|formats\/\w+\/formats|\w*settings\w*|[\w.-]+\.conf|[\w-]+_config)\.py$|(?:^|\/)(?:settings|alembic|versions)\/[^/]+$/,
  script: /__name__\s*==\s*["']__main__["']/,
  protocolNames: /^(?:__\w+__|_[a-z_]+_|read\w{0,5}|write\w{0,5}|flush|close|seek|tell|fileno|isatty|keys|filter)$/,
  wrappers:
    /(?:^|\.)(?:(?:lru_|cached_?)?cache\w*|(?:async)?contextmanager|wraps|dataclass|total_ordering|atomic|\w+_required|require_\w+|csrf_exempt)$/,
  importedPackage(specifier) {
    const top = specifier.split(".")[0]!;
    return top === "" || STANDARD_MODULES.has(top) || top.startsWith("_") ? undefined : top;
  },
  supplies(dependency, imported) {
    const module = imported.toLowerCase().replaceAll("_", "");
    const words = dependency.split("-");
    const runs = words.flatMap((_, start) =>
      words.slice(start).map((_word, more) => words.slice(start, start + more + 1).join("")),
    );
    // `flask-login` does not supply `flask`, though `google-cloud-storage` supplies `google`.
    const named =
      words.length > 1 && /^(?:django|flask|pytest|fastapi|python|types)$/.test(words[0]!) ? runs.slice(1) : runs;
    // Words are often shortened: `autocomplete-filter` for `auto_filters`.
    const parts = imported.toLowerCase().split("_");
    if (parts.length > 1 && parts.every((part) => words.some((word) => word.startsWith(part) || part.startsWith(word))))
      return true;
    return [MODULES[dependency], ...named, ...named.map((run) => run.replace(/^py(?:thon)?|py$/g, ""))].includes(
      module,
    );
  },
  unimported:
    /^(?:types-.*|.*-stubs|psycopg.*|asyncpg|aiosqlite|aiomysql|pymysql|mysqlclient|gunicorn|uvicorn|uwsgi|tzdata|setuptools|wheel|pip|python|python-multipart|email-validator|bcrypt|argon2-cffi|greenlet|cryptography|colorama)$/,
};

function tableAt(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((inner, key) => (inner as Table | undefined)?.[key], value);
  return typeof found === "object" && found !== null ? (found as Table) : {};
}

function packageAt(folder: string, files: ProjectFiles): PackageFacts {
  const file = `${folder}pyproject.toml`;
  let settings: Table = {};
  try {
    settings = parseToml(files.read(file) ?? "");
  } catch {
    // Its installer will say what is wrong with it.
  }
  const [project, poetry] = [tableAt(settings, "project"), tableAt(settings, "tool", "poetry")];
  const declared = (lines: unknown, path: string, isOptional: boolean): Dependency[] =>
    [lines].flat(2).flatMap((line) => {
      const name = typeof line === "string" ? /^\s*([A-Za-z0-9][\w.-]*)(?![\w.+-]*:)/.exec(line)?.[1] : undefined;
      return name === undefined ? [] : { name: name.toLowerCase().replace(/[_.]+/g, "-"), file: path, isOptional };
    });
  const listed = (names: string[], isOptional: boolean): Dependency[] =>
    names.flatMap((name) => {
      const text = files.read(posix.join(folder, name)) ?? "";
      // A compiled list also pins what the dependencies need.
      return declared(text.split("\n"), folder + name, isOptional || /^\s+# via/m.test(text));
    });
  const groups = [
    ...Object.values({ ...tableAt(project, "optional-dependencies"), ...tableAt(settings, "dependency-groups") }),
    tableAt(settings, "tool", "uv")["dev-dependencies"],
    ...Object.values(tableAt(poetry, "group")).map((group) => Object.keys(tableAt(group, "dependencies"))),
  ];
  const name = project.name ?? poetry.name;
  const isPackaged = poetry["package-mode"] !== false && tableAt(settings, "tool", "uv").package !== false;
  return {
    folder,
    name: typeof name === "string" ? name : undefined,
    isLibrary: isPackaged && (name !== undefined || files.sources.includes(`${folder}setup.py`)),
    entryFiles: files.sources.filter((path) => path.startsWith(folder) && path.endsWith("__main__.py")),
    dependencies: [
      ...declared([project.dependencies, Object.keys(tableAt(poetry, "dependencies"))], file, false),
      ...declared(groups, file, true),
      ...listed(REQUIREMENTS, false),
      ...listed(DEVELOPMENT_REQUIREMENTS, true),
    ],
  };
}

/** The pinned packages whose calls are recorded in `truth`. */
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { repoRoot } from "../../scripts/commands.mjs";
import { npmPackage, pypiSource, pypiWheel } from "../support/packages";
import { exportStaticEdges } from "../support/scores";

export interface Subject {
  name: string;
  /** The path of its truth. */
  truth: string;
  /** Puts the sources into the folder. */
  copyTo(folder: string): void;
}

function subject(name: string, copyTo: Subject["copyTo"]): Subject {
  return { name, truth: join(repoRoot, "bench/accuracy/truth", `${name}.json.gz`), copyTo };
}

function fromPypi(name: string, version: string, fetch = pypiWheel): Subject {
  return subject(`${name}-${version}`, (folder) => cpSync(fetch(name, version), folder, { recursive: true }));
}

function fromNpm(name: string, version: string): Subject {
  return subject(`${name.replace("@", "").replace("/", "-")}-${version}`, (folder) =>
    cpSync(join(npmPackage(name, version), "src"), join(folder, "src"), { recursive: true }),
  );
}

/** A project of the user's, with a truth that they recorded. */
export function fromFolder(truth: string, sources: string): Subject {
  const copyTo = (folder: string): void => cpSync(sources, folder, { recursive: true });
  return { name: basename(truth, ".json.gz"), truth: resolve(truth), copyTo };
}

export const PYTHON = [
  fromPypi("click", "8.2.1"),
  fromPypi("flask", "3.1.2"),
  fromPypi("marshmallow", "3.21.3"),
  fromPypi("h11", "0.16.0"),
];
export const TYPESCRIPT = [fromNpm("rxjs", "7.8.2"), fromNpm("@tanstack/query-core", "5.90.2")];
/** Untyped code and wide class trees, which the first four lack. They were used in tuning too. */
export const MORE_PYTHON = [
  fromPypi("jinja2", "3.1.6"),
  fromPypi("sqlparse", "0.5.3"),
  fromPypi("wtforms", "3.2.1"),
  fromPypi("tomlkit", "0.13.3"),
  fromPypi("mistune", "3.1.3"),
  fromPypi("tinydb", "4.8.2"),
  fromPypi("h2", "4.2.0"),
  fromPypi("oauthlib", "3.3.1"),
  fromPypi("arrow", "1.3.0"),
  fromPypi("markdown", "3.8.2"),
  fromPypi("pyjwt", "2.10.1"),
  fromPypi("soupsieve", "2.7"),
  fromPypi("voluptuous", "0.15.2"),
  fromPypi("wsproto", "1.2.0"),
  fromPypi("cssselect", "1.3.0"),
  fromPypi("itsdangerous", "2.2.0"),
  fromPypi("mako", "1.3.10"),
  fromPypi("pathspec", "0.12.1"),
  fromPypi("rfc3986", "2.0.0"),
  fromPypi("transitions", "0.9.2"),
  fromPypi("cachetools", "5.5.2"),
  fromPypi("semver", "3.0.4"),
  fromPypi("werkzeug", "3.1.3"),
];
/** Kept out of tuning: whoever reads the misses of one must move it to a list above. */
export const KEPT_OUT_PYTHON = [
  fromPypi("apispec", "6.8.2"),
  fromPypi("prettytable", "3.16.0"),
  fromPypi("pyflakes", "3.4.0"),
  fromPypi("python-dotenv", "1.1.1"),
  fromPypi("tenacity", "9.1.2"),
  fromPypi("webob", "1.8.9"),
];
export const KEPT_OUT_TYPESCRIPT = [
  fromNpm("@apollo/server", "4.11.3"),
  fromNpm("@tiptap/core", "2.11.5"),
  fromNpm("parchment", "3.0.0"),
  fromNpm("zod", "3.25.76"),
];
/** Whole source releases, with their tests and templates. */
export const APPLICATIONS = [fromPypi("bugsink", "2.6.2", pypiSource), fromPypi("flaskbb", "2.2.0", pypiSource)];

export interface Indexed {
  root: string;
  store: string;
  /** The path of its exported static edges. */
  edges: string;
}

/** Lends `use` an indexed copy. `flags` go to `callweave export`. */
export async function withIndexed<T>(
  subject: Subject,
  flags: string[],
  use: (indexed: Indexed) => T | Promise<T>,
): Promise<T> {
  const scratch = mkdtempSync(join(tmpdir(), "callweave-accuracy-"));
  try {
    const [root, store, edges] = [join(scratch, "project"), join(scratch, "store"), join(scratch, "edges.jsonl")];
    subject.copyTo(root);
    writeFileSync(edges, exportStaticEdges(root, store, flags));
    return await use({ root, store, edges });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

import { appendFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import fc from "fast-check";

export interface Plant {
  file: string;
  name: string;
}

/** A file in use, with one of its top-level functions. */
export interface Host {
  file: string;
  used: string;
}

interface Spelling {
  fn(name: string, body: string): string;
  type(name: string, method: string): string;
}

const PYTHON: Spelling = {
  fn: (name, body) => `\n\ndef ${name}(value):\n    return ${body}\n`,
  type: (name, method) => `\n\nclass ${name}:\n    def ${method}(self):\n        return 1\n`,
};
const SCRIPT: Spelling = {
  fn: (name, body) => `\nexport function ${name}(value) {\n  return ${body};\n}\n`,
  type: (name, method) => `\nexport class ${name} {\n  ${method}() {\n    return 1;\n  }\n}\n`,
};

/** Adds dead code of six kinds in turn, in files drawn with a fixed seed. */
export function plant(root: string, hosts: readonly Host[], count: number): Plant[] {
  const picks = fc.sample(fc.noBias(fc.tuple(fc.constantFrom(...hosts), fc.constantFrom(...hosts))), {
    seed: 1,
    numRuns: count,
  });
  return picks.flatMap(([{ file, used }, other], index): Plant[] => {
    const { fn, type } = file.endsWith(".py") ? PYTHON : SCRIPT;
    const [name, twin] = [`leftover${index}`, `remnant${index}`];
    const add = (text: string, ...names: string[]): Plant[] => {
      appendFileSync(join(root, file), text);
      return names.map((each) => ({ file, name: each }));
    };
    const kind = index % 6;
    if (kind === 0) return add(fn(name, "value"), name);
    if (kind === 1) return add(fn(name, `${used}(value)`), name);
    if (kind === 2) return add(fn(name, `${twin}(value)`) + fn(twin, `${name}(value)`), name, twin);
    if (kind === 3) return add(type(name, twin), name);
    const path = posix.join(posix.dirname(file), name + posix.extname(file));
    // The last kind has the name of a function that is used elsewhere.
    const defined = kind === 4 ? name : other.used;
    writeFileSync(join(root, path), fn(defined, "value"));
    return [{ file: path, name: defined }];
  });
}

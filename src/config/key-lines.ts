import type { KeyPath } from "./settings";

const TOKEN = /#.*|"""[^]*?"{3,5}|'''[^]*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[\w+:-]+|\S|\n/g;

/** No setting lies deeper, and the work on a key grows with the square of its depth. */
const MAX_DEPTH = 8;

interface Container {
  path: KeyPath;
  /** Of an array: the index of its current item. */
  index?: number;
}

/** Finds the line of each key and list item in a valid TOML text, since the parser keeps no positions. */
export function keyLines(toml: string): (path: KeyPath) => number {
  const lines = new Map<string, number>();
  const tablesInList = new Map<string, number>();
  const open: Container[] = [];
  let section: KeyPath = [];
  let key: string[] = [];
  let state: "key" | "header" | "listHeader" | "value" = "key";
  let line = 1;

  const record = (path: KeyPath): void => {
    for (let length = 1; length <= path.length; length++) {
      const id = JSON.stringify(path.slice(0, length));
      if (!lines.has(id)) lines.set(id, line);
    }
  };
  const currentPath = (): KeyPath => {
    const inner = open.at(-1);
    const path = inner?.index === undefined ? [...(inner?.path ?? section), ...key] : [...inner.path, inner.index];
    return path.slice(0, MAX_DEPTH);
  };

  for (const [token] of toml.matchAll(TOKEN)) {
    const inner = open.at(-1);
    if (token === "\n") {
      if (!inner) [state, key] = ["key", []];
    } else if (token.startsWith("#") || token === ".") {
      continue;
    } else if (token === "[" && state !== "value") {
      state = state === "key" ? "header" : "listHeader";
    } else if (token === "]" && state !== "value") {
      const index = tablesInList.get(JSON.stringify(key)) ?? 0;
      tablesInList.set(JSON.stringify(key), index + 1);
      record((section = state === "listHeader" ? [...key, index] : key));
      state = "value";
    } else if (token === "]" || token === "}") {
      open.pop();
      state = "value";
    } else if (token === ",") {
      if (inner?.index !== undefined) inner.index++;
      else [state, key] = ["key", []];
    } else if (token === "=") {
      record(currentPath());
      state = "value";
    } else if (state !== "value") {
      if (key.length < MAX_DEPTH) key.push(token.replace(/^["']|["']$/g, ""));
    } else {
      const path = currentPath();
      record(path);
      if (token === "[" || token === "{") open.push({ path, index: token === "[" ? 0 : undefined });
      if (token === "{") [state, key] = ["key", []];
    }
    line += token.split("\n").length - 1;
  }

  return (path) => {
    for (let length = path.length; length > 0; length--) {
      const found = lines.get(JSON.stringify(path.slice(0, length)));
      if (found) return found;
    }
    return 1;
  };
}

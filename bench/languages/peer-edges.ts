import { readFileSync } from "node:fs";
import { join } from "node:path";
import initSqlJs from "sql.js";
import { peerOn } from "../speed/contenders";
import { measure } from "../speed/measure";

/** Its edges that join a function to an override have no call site, and are no calls. */
const CALLS = `
  SELECT json_object(
    'from', json_object('file', caller.file_path, 'line', iif(caller.kind = 'file', 0, caller.start_line)),
    'to', json_object('file', callee.file_path, 'line', callee.start_line),
    'line', edges.line)
  FROM edges JOIN nodes caller ON caller.id = edges.source JOIN nodes callee ON callee.id = edges.target
  WHERE edges.kind IN ('calls', 'instantiates') AND coalesce(edges.provenance, '') <> 'heuristic'`;

/** Indexes the folder with CodeGraph, and returns its calls in the scorer's form. */
export async function peerEdges(root: string): Promise<string> {
  await measure(peerOn(root).index);
  const { Database } = await initSqlJs();
  const database = new Database(readFileSync(join(root, ".codegraph", "codegraph.db")));
  try {
    return (database.exec(CALLS)[0]?.values ?? []).join("\n");
  } finally {
    database.close();
  }
}

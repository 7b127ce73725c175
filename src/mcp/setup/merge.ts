import type { AgentSetup } from "./clients";
import { setInFile } from "./config-file";

/** Adds the server to the client's file, or updates it there, and says whether that changed anything. */
export function mergeAgentSetup({ file, root, keys, entry }: AgentSetup): boolean {
  return setInFile({ file, root }, keys, entry);
}

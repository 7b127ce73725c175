import { closeSync, openSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { CallweaveError } from "../model/errors";
import { writeAtomically } from "../platform/atomic-write";
import { errorCodeOf, explainFileError } from "../platform/file-errors";
import { clearStatusLine, safeText } from "./output";

const CHARACTERS_PER_WRITE = 1 << 18;

function* chunksOf(lines: Iterable<string>): Generator<string> {
  let chunk = "";
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < CHARACTERS_PER_WRITE) continue;
    yield safeText(chunk);
    chunk = "";
  }
  if (chunk) yield safeText(chunk);
}

/** Makes the lines only as fast as they are taken, and stops when the reader does. Without a file they go to stdout. */
export async function writeLines(lines: Iterable<string>, file?: string): Promise<void> {
  if (file !== undefined && file !== "-") return writeToFile(chunksOf(lines), file);
  clearStatusLine();
  for (const chunk of chunksOf(lines)) {
    const failure = await new Promise((resolve) => process.stdout.write(chunk, resolve));
    if (failure) return;
  }
}

function writeToFile(chunks: Iterable<string>, file: string): void {
  try {
    const existing = statSync(file, { throwIfNoEntry: false });
    if (!existing || existing.isFile()) return writeAtomically(existing ? realpathSync(file) : file, chunks);
    // A device or a named pipe must be written to, not replaced.
    const descriptor = openSync(file, "w");
    try {
      for (const chunk of chunks) writeFileSync(descriptor, chunk);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    if (errorCodeOf(error) === undefined || error instanceof CallweaveError) throw error;
    const reason = errorCodeOf(error) === "EISDIR" ? "it is a folder" : explainFileError(error);
    throw new CallweaveError("ENVIRONMENT", `Cannot write ${file}: ${reason}. Choose another --output.`);
  }
}

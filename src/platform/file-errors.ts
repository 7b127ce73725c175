import { messageOf } from "../model/errors";

const EXPLANATIONS: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file is larger than the system allows",
  ELOOP: "its symbolic links form a loop",
  ENOENT: "it does not exist",
  ENOTDIR: "a part of its path is not a folder",
};

/** The system's code for a failure, such as `ENOENT`. */
export function errorCodeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function isMissing(error: unknown): boolean {
  const code = errorCodeOf(error);
  return code === "ENOENT" || code === "ENOTDIR";
}

/** Why a file operation failed, as the end of a sentence. */
export function explainFileError(error: unknown): string {
  return EXPLANATIONS[errorCodeOf(error) ?? ""] ?? messageOf(error);
}

import type { Finding } from "../../architecture/checks/finding";

/**
 * A workflow command that makes GitHub Actions annotate the line. Escaping keeps a name from starting another command.
 * @param prefix The root's path within its git checkout.
 */
export function githubAnnotation({ severity, file, line, column, rule, message }: Finding, prefix: string): string {
  const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
  const place = `file=${escaped(prefix + file, /[%\r\n:,]/g)},line=${line},col=${column + 1}`;
  return `::${severity} ${place},title=Callweave ${rule}::${escaped(message, /[%\r\n]/g)}`;
}

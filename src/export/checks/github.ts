import type { Finding } from "../../architecture/checks/finding";

/** A line that GitHub Actions shows as an annotation. Escaping keeps a name from starting another command. */
export function workflowCommand(level: string, properties: Record<string, string | number>, message: string): string {
  const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
  const list = Object.entries(properties).map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`);
  return `::${level} ${list.join(",")}::${escaped(message, /[%\r\n]/g)}`;
}

/** @param prefix The root's path within its git checkout. */
export function githubAnnotation({ severity, file, line, column, rule, message }: Finding, prefix: string): string {
  return workflowCommand(severity, { file: prefix + file, line, col: column + 1, title: `Callweave ${rule}` }, message);
}

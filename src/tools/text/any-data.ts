import { isTable } from "../../config/settings";
import { byFile, nameIn, section } from "./rows";

type Table = Record<string, unknown>;

/** For a tool that has no text of its own: lists as rows by file, and fields as `key=value`. */
export function anyData(data: unknown): string[] {
  if (Array.isArray(data)) {
    const isPlaced = data.length > 0 && data.every((row) => isTable(row) && typeof row.file === "string");
    return isPlaced ? byFile(data as Table[], ({ file }) => String(file), placedRow) : data.map(inline);
  }
  if (!isTable(data)) return [inline(data)];
  const [lists, fields] = [true, false].map((isList) =>
    Object.entries(data).filter(([, value]) => Array.isArray(value) === isList),
  ) as [[string, unknown][], [string, unknown][]];
  return [
    ...fields.flatMap(([key, value]) => (isEmpty(value) ? [] : `${key}: ${inline(value)}`)),
    ...lists.flatMap(([key, list]) => section(key, anyData(list))),
  ];
}

function placedRow({ file, line, id, name, ...rest }: Table): string {
  return [line, typeof id === "string" ? nameIn(id, String(file)) : name, inline(rest)]
    .filter((part) => part !== undefined && part !== "")
    .join(" ");
}

function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || (Array.isArray(value) && value.length === 0);
}

function inline(value: unknown): string {
  if (Array.isArray(value))
    return value.map((item) => (isTable(item) && !isReference(item) ? `{${inline(item)}}` : inline(item))).join(", ");
  if (!isTable(value)) return String(value);
  if (isReference(value)) return String(value.id);
  return Object.entries(value)
    .flatMap(([key, part]) =>
      isEmpty(part)
        ? []
        : part === true
          ? key
          : `${key}=${isTable(part) && !isReference(part) ? `{${inline(part)}}` : inline(part)}`,
    )
    .join(" ");
}

function isReference(value: Table): boolean {
  return Object.keys(value).join() === "id,kind,file,line";
}

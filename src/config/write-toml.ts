export type TomlValue = string | boolean | readonly string[];

const LINE_WIDTH = 120;

/** A JSON string is a TOML string too, except that TOML wants the delete character escaped. */
export function tomlString(text: string): string {
  return JSON.stringify(text).replaceAll("\x7f", "\\u007f");
}

/** A table for a person to edit: a long list has an item on each line. Empty lists are left out. */
export function tomlTable(header: string, values: Record<string, TomlValue | undefined>): string {
  const lines = Object.entries(values).flatMap(([key, value]) => {
    if (value === undefined || (typeof value === "object" && value.length === 0)) return [];
    if (typeof value !== "object") return `${key} = ${typeof value === "string" ? tomlString(value) : value}`;
    const items = value.map(tomlString);
    const line = `${key} = [${items.join(", ")}]`;
    return line.length <= LINE_WIDTH ? line : [`${key} = [`, ...items.map((item) => `  ${item},`), "]"];
  });
  return `${[header, ...lines].join("\n")}\n`;
}

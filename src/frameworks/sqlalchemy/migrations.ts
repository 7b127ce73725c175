import type { Migrations } from "../migrations";

/** Alembic's migrations are free code, so all that is certain is that none makes a column which none names. */
export const alembicMigrations: Migrations = {
  command: "alembic revision --autogenerate",
  isMigration: (path) => /(?:^|\/)(?:alembic|migrations)\/versions\/[^/]+\.py$/.test(path),
  serves: () => true,
  columnOf({ name, args: [first] = [] }) {
    const hasOwnName = first && (first.name === "name" || (!first.name && first.value.op === "external"));
    return (name === "Column" || name === "mapped_column") && !hasOwnName ? {} : undefined;
  },
  replay(files) {
    const words = new Set(files.flatMap(({ lines }) => lines.flatMap((line) => line.match(/\w+/g) ?? [])));
    return (_, field) => (words.has(field) ? undefined : null);
  },
};

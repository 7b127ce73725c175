import { parse } from "smol-toml";
import type { ProjectView } from "../language";
import { foldersUpFrom, join } from "../support/paths";

type Table = Record<string, unknown>;

const SECTIONS = ["dependencies", "dev-dependencies", "build-dependencies"];

export function crateName(packageName: string): string {
  return packageName.replaceAll("-", "_");
}

/** The package that the crate around the folder depends on under another name, given by itself or by its workspace. */
export function packageRenamedTo(name: string, folder: string, project: ProjectView): string | undefined {
  const manifests = foldersUpFrom(folder)
    .map((each) => manifestIn(each, project))
    .filter((each) => each !== undefined);
  const [own = {}] = manifests;
  const entry = dependency(name, [own, ...Object.values(asTable(own.target))]);
  const { package: found } =
    entry.workspace === true ? dependency(name, [manifests.find(({ workspace }) => workspace)?.workspace]) : entry;
  return typeof found === "string" ? found : undefined;
}

function dependency(name: string, holders: unknown[]): Table {
  const listed = holders.flatMap((holder) =>
    SECTIONS.flatMap((each) => Object.entries(asTable(asTable(holder)[each]))),
  );
  return asTable(listed.find(([key]) => crateName(key) === name)?.[1]);
}

function manifestIn(folder: string, project: ProjectView): Table | undefined {
  return project.remember(`cargo manifest ${folder}`, () => {
    const text = project.manifestText(join(folder, "Cargo.toml"));
    try {
      return text === undefined ? undefined : parse(text.replace(/^\uFEFF/, ""));
    } catch {
      // One that is being edited renames nothing.
      return {};
    }
  });
}

function asTable(value: unknown): Table {
  return typeof value === "object" && value !== null ? (value as Table) : {};
}

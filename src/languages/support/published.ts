import type { ImportEdge } from "../../model/graph";

/** The name under which other projects can import a file. */
export interface Membership {
  ecosystem: string;
  package: string;
  /** The file's dotted name, where imports go by that. */
  module?: string;
}

/** How the packages of a family are named, so that what one project offers can be matched with what another takes. */
export interface Ecosystem {
  finderIn(root: string, hasFile: (path: string) => boolean): (path: string) => Membership | undefined;
  /** The id of the package that would provide the import, or of a dotted name inside it. */
  linkOf(edge: ImportEdge): string | undefined;
}

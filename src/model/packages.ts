/** A repository may hold several packages that are built or installed by themselves: services, apps, libraries. */
import { getOrCreate } from "./collections";

export interface PackageMember {
  /** The package's family of languages and its folder. */
  name: string;
  isTest: boolean;
}

/** A file's package, and the others that it imports or names something of. */
export interface PackageUse extends PackageMember {
  uses: string[];
}

/** Which packages use which. What tests use counts for those tests alone. */
export class PackageGraph {
  private readonly used = new Map<string, Set<string>>();
  private readonly reached = new Map<string, Set<string>>();

  constructor(files: Iterable<PackageUse>) {
    for (const file of files)
      for (const other of file.uses) getOrCreate(this.used, nodeOf(file), () => new Set()).add(other);
  }

  /** Whether one of the two uses the other, itself or through further packages. */
  areLinked(user: PackageMember, other: string): boolean {
    return this.reach(user).has(other) || this.reach({ name: other, isTest: false }).has(user.name);
  }

  /** They are linked, or a third package uses both and could pass one's objects to the other. */
  mayMeet(user: PackageMember, other: string): boolean {
    if (this.areLinked(user, other)) return true;
    return [...this.used.keys()].some((name) => {
      const reached = name.startsWith(TESTS) ? undefined : this.reach({ name, isTest: false });
      return reached?.has(user.name) && reached.has(other);
    });
  }

  private reach(member: PackageMember): Set<string> {
    return getOrCreate(this.reached, nodeOf(member), (node) => {
      const found = new Set([member.name, ...(this.used.get(node) ?? [])]);
      for (const each of found) for (const next of this.used.get(each) ?? []) found.add(next);
      return found;
    });
  }
}

const TESTS = "\0";

function nodeOf({ name, isTest }: PackageMember): string {
  return isTest ? TESTS + name : name;
}

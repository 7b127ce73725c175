/** What being alive keeps alive. */
import { posix } from "node:path";
import { isConstructor } from "../graph/members";
import { dynamicsOf } from "../languages/dynamics";
import { packagingOf } from "../languages/packaging";
import { standsForFolder } from "../languages/registry";
import { groupBy } from "../model/collections";
import type { GraphSymbol, ImportEdge, StaticEdge } from "../model/graph";
import { markOf } from "./marks";
import type { Survey } from "./survey";

export interface Link {
  to: string;
  /** Reads on from the name of the symbol that it leaves: "calls". */
  how: string;
  line?: number;
  /** It reaches a member only once the class is alive too. */
  needsClass?: boolean;
  /** The same for a top-level definition and its file. */
  needsFile?: boolean;
}

const VERBS = { calls: "calls", references: "uses", inherits: "extends", overrides: "overrides" } as const;

export class Links {
  private readonly importsBy: Map<string, ImportEdge[]>;
  private readonly folderFiles: Map<string, string[]>;

  constructor(private readonly survey: Survey) {
    this.importsBy = groupBy(survey.imports, ({ from }) => from);
    const loadedFirst = [...survey.files.keys()].filter(
      (path) => standsForFolder(path) && dynamicsOf(path)?.isPackageFile?.(path),
    );
    this.folderFiles = groupBy(loadedFirst, (path) => posix.dirname(path));
  }

  from(symbol: GraphSymbol): Link[] {
    const { survey } = this;
    const { id, parent } = symbol;
    return [
      ...(survey.edgesFrom.get(id) ?? []).flatMap((edge) => this.along(edge)),
      ...survey.project.runtime.callsFrom(id).map(({ to, line }) => ({ to, line, how: "was seen to call" })),
      ...(this.importsBy.get(id) ?? []).flatMap((edge) => this.imported(edge)),
      ...(survey.overridesOf.get(id) ?? []).map(({ from }) => ({
        to: from,
        how: "is overridden by",
        needsClass: true,
      })),
      ...(survey.children.get(id) ?? []).flatMap((member) => {
        const how = this.whyItComesWith(symbol, member);
        return how === undefined ? [] : { to: member.id, how };
      }),
      ...(parent === undefined ? this.packagesAround(id) : [{ to: parent, how: "lies in" }]),
    ];
  }

  private along({ kind, from, to, line, evidence, channel }: StaticEdge): Link[] {
    const { symbols } = this.survey;
    const [target, holder] = [symbols.get(to)!, symbols.get(from)!];
    // Marks are judged by what they are, and a function in a function has a name by which it would be used.
    if (
      channel === "decorator" ||
      (channel === "nested" && holder.kind !== "variable" && this.isDeclaredIn(holder, target))
    )
      return [];
    const how = channel
      ? `reaches, by ${channel},`
      : evidence === "exact"
        ? VERBS[kind]
        : `may ${VERBS[kind].slice(0, -1)}`;
    return [
      {
        to,
        line,
        how,
        needsClass: evidence === "guess",
        needsFile: evidence === "guess" && dynamicsOf(target.file)?.isLooselyBound,
      },
    ];
  }

  private isDeclaredIn(holder: GraphSymbol, inner: GraphSymbol): boolean {
    const isFunction = holder.kind === "function" || holder.kind === "method";
    return (
      isFunction &&
      inner.kind === "function" &&
      inner.qualifiedName === `${holder.qualifiedName}.${inner.name}` &&
      dynamicsOf(holder.file)?.isLooselyBound === true
    );
  }

  /** What an import names cannot be deleted while the import stands. */
  private imported({ target, name, line }: ImportEdge): Link[] {
    if (target === undefined) return [];
    const named = `${target}::${name}`;
    return [target, ...(this.survey.symbols.has(named) ? [named] : [])].map((to) => ({ to, line, how: "imports" }));
  }

  private packagesAround(file: string): Link[] {
    const links: Link[] = [];
    for (let folder = file; folder !== ".";) {
      folder = posix.dirname(folder);
      for (const to of this.folderFiles.get(folder) ?? []) links.push({ to, how: "is loaded after" });
    }
    return links;
  }

  private whyItComesWith(container: GraphSymbol, member: GraphSymbol): string | undefined {
    const { survey } = this;
    const outsideHeirs = survey.project.graph.heirsOfOutsideTypes();
    if (
      isConstructor(member) ||
      (packagingOf(member.file)?.protocolNames.test(member.name) &&
        (container.kind !== "module" || dynamicsOf(member.file)!.isSpecialName(member.name)))
    )
      return "has a member that the language uses:";
    const mark = markOf(survey, member);
    if (mark !== undefined) return `marks with ${mark}`;
    if (container.kind === "class" && member.kind !== "method") return "has the field or class";
    if (container.kind === "variable") return "holds";
    if (outsideHeirs.has(container.id)) return "has an outside base, which may use";
    if (member.kind !== "class") return undefined;
    return outsideHeirs.has(member.id) && dynamicsOf(member.file)?.names.ofHeirs.length
      ? "defines, on an outside base that may register it,"
      : this.isWatched(member)
        ? "defines, on a base that lists its subclasses,"
        : undefined;
  }

  private isWatched({ id, file }: GraphSymbol): boolean {
    const { survey } = this;
    const names = dynamicsOf(file)?.names.ofHeirs ?? [];
    const ancestors = new Set([id]);
    for (const each of ancestors)
      for (const { kind, to } of survey.edgesFrom.get(each) ?? []) if (kind === "inherits") ancestors.add(to);
    const tells = (line: string): boolean => line.includes("metaclass") || names.some((name) => line.includes(name));
    return [...ancestors].slice(1).some((base) => {
      const { file: path, startLine, endLine } = survey.symbols.get(base)!;
      const users = survey.project.graph.edgesTo(base, "references").map(({ from }) => survey.symbols.get(from)!);
      return (
        survey
          .linesOf(path)
          .slice(startLine - 1, endLine)
          .some(tells) ||
        users.some((user) =>
          survey
            .linesOf(user.file)
            .slice(Math.max(0, user.startLine - 1), user.endLine)
            .some(tells),
        )
      );
    });
  }
}

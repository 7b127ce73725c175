import { z } from "zod";
import { hierarchyOf, type Relative } from "../../graph/hierarchy";
import { coChangedFiles } from "../../history/co-change";
import { findImports, IMPORT_DIRECTIONS } from "../../graph/imports";
import { lookUpFile, lookUpSymbol } from "../../graph/lookup";
import { relatedFiles } from "../../graph/related-files";
import { CallweaveError } from "../../model/errors";
import { fileOfSymbol } from "../../model/symbol-ids";
import { inScope } from "../../graph/scope";
import { depthArgument, fileArgument, scopeArguments, symbolArgument, textArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { type SymbolReference, symbolReference, symbolSummary } from "../present";
import { defineTool } from "../tool";

export const classHierarchy = defineTool({
  name: "class_hierarchy",
  description: "A class's ancestors, descendants and overrides; or what a method overrides and what overrides it.",
  input: z.object({ symbol: symbolArgument, ...scopeArguments, ...pagingArguments() }),
  run(args, { project }) {
    const symbol = lookUpSymbol(project, args.symbol);
    const hierarchy = hierarchyOf(project.graph, symbol);
    const show = ({ symbol: relative, ...link }: Relative): SymbolReference & Omit<Relative, "symbol"> => ({
      ...symbolReference(relative),
      ...link,
    });
    // The three lists are paged side by side, and the longest sets the totals.
    const parents = pageOf(hierarchy.parents, args, show);
    const children = pageOf(
      inScope(project, args, hierarchy.children, (each) => each.symbol.file),
      args,
      show,
    );
    const overrides = pageOf(
      inScope(project, args, hierarchy.overrides, ({ from }) => fileOfSymbol(from)),
      args,
      ({ from, to }) => ({ method: from, overrides: to }),
    );
    const [longest] = [parents, children, overrides].sort((a, b) => b.total! - a.total!);
    return {
      ...longest,
      data: {
        symbol: symbolSummary(symbol),
        parents: parents.data,
        children: children.data,
        overrides: overrides.data,
      },
      meta: { totals: { parents: parents.total, children: children.total, overrides: overrides.total } },
    };
  },
});

export const imports = defineTool({
  name: "imports",
  description:
    "What a file imports (out, its default) or who imports it (in); or who imports a module, third-party too, and " +
    "under which alias.",
  input: z.object({
    file: fileArgument.optional(),
    module: textArgument.optional(),
    direction: z.enum(IMPORT_DIRECTIONS).optional(),
    ...scopeArguments,
    ...pagingArguments(100),
  }),
  run(args, { project }) {
    if (args.file !== undefined && args.module !== undefined) {
      throw new CallweaveError("INVALID_ARGUMENT", "Pass either file or module, not both.");
    }
    return pageOf(
      inScope(project, args, findImports(project, args), ({ file }) => file),
      args,
      (edge) => ({
        file: edge.file,
        line: edge.line,
        module: edge.specifier,
        name: edge.name,
        alias: edge.alias,
        target: edge.target,
        external: (edge.target === undefined && !edge.broken) || undefined,
        broken: edge.broken || undefined,
        type_only: edge.typeOnly || undefined,
        deferred: edge.deferred || undefined,
      }),
    );
  },
});

export const relatedFilesTool = defineTool({
  name: "related_files",
  description: "The files tied to a file by imports, calls and shared commits. Use to find what else to read or edit.",
  input: z.object({ file: fileArgument, depth: depthArgument.default(1), ...scopeArguments, ...pagingArguments(30) }),
  async run(args, { project, signal, onProgress }) {
    const { path } = lookUpFile(project, args.file);
    const { files, warnings: caveats } = await coChangedFiles(project, path, { signal, onProgress });
    const warnings = caveats.map((caveat) => `Shared commits may be missing: ${caveat}`);
    const coChanges = new Map(files.map(({ file, commits }) => [file, commits]));
    return {
      ...pageOf(
        inScope(project, args, relatedFiles(project, path, args.depth, coChanges), ({ file }) => file),
        args,
      ),
      warnings,
      meta: { file: path },
    };
  },
});

import { z } from "zod";
import { findLayerViolations } from "../../architecture/layering";
import { LAYER_EDGE_KINDS, MAX_GLOB_LENGTH } from "../../config/check-settings";
import { describeProblem } from "../../config/load-config";
import { CallweaveError } from "../../model/errors";
import { textArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { showKnowledge } from "../present-calls";
import { defineTool } from "../tool";

const MAX_LAYERS_OR_PATTERNS = 200;

const patterns = z.array(z.string().min(1).max(MAX_GLOB_LENGTH)).min(1).max(MAX_LAYERS_OR_PATTERNS);

export const layeringViolations = defineTool({
  name: "layering_violations",
  description:
    "Imports and calls that go from a lower layer to a higher one, including calls seen only at run time. layers, " +
    "top first, defaults to .callweave.toml.",
  input: z.object({
    layers: z
      .array(z.object({ name: textArgument, patterns }))
      .max(MAX_LAYERS_OR_PATTERNS)
      .optional(),
    edge_kind: z.enum(LAYER_EDGE_KINDS).optional(),
    ...pagingArguments(),
  }),
  run(args, { project }) {
    const { config, problems } = project.config;
    const broken = problems.find(
      ({ severity, key }) => severity === "error" && (!key || key.startsWith("checks.layering")),
    );
    if (!args.layers && broken) throw new CallweaveError("INVALID_CONFIG", describeProblem(broken));
    const layers = args.layers ?? config.checks.layering.layers;
    const edgeKind = args.edge_kind ?? (args.layers ? "any" : config.checks.layering.edge_kind);
    const { violations, unmatched } = findLayerViolations(project, layers, edgeKind);
    const warnings = unmatched.map((pattern) => pattern.message);
    if (layers.length === 0)
      warnings.push("There are no layers. Pass them, or set checks.layering.layers in .callweave.toml.");
    const page = pageOf(violations, args, ({ kind, from, to, fromLayer, toLayer, line, typeOnly, site }) => ({
      kind,
      file: from.file,
      line,
      from: from.id,
      to: to.id,
      from_layer: fromLayer,
      to_layer: toLayer,
      type_only: typeOnly || undefined,
      ...(site && showKnowledge(site)),
    }));
    return { ...page, warnings };
  },
});

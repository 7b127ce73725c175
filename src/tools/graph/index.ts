import type { Tool } from "../tool";
import { findCallees, findCallers, pathBetween } from "./calls";
import { entryPoints } from "./entry-points";
import { findSymbol } from "./find-symbol";
import { flow } from "./flow";
import { getSource } from "./get-source";
import { graphStatus } from "./graph-status";
import { impactOfSymbol } from "./impact";
import { indexRepo } from "./index-repo";
import { classHierarchy, imports, relatedFilesTool } from "./structure";
import { usages } from "./usages";

export const graphTools: Tool[] = [
  graphStatus,
  findSymbol,
  getSource,
  findCallers,
  findCallees,
  usages,
  impactOfSymbol,
  pathBetween,
  entryPoints,
  flow,
  classHierarchy,
  imports,
  relatedFilesTool,
  indexRepo,
];

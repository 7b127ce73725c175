import type { Tool } from "../tool";
import { explore } from "./explore";
import { searchCodeTool } from "./search-code";
import { semanticNeighborhood, semanticSearch } from "./semantic";
import { describeSchema, runSql } from "./sql";

export const searchTools: Tool[] = [
  explore,
  searchCodeTool,
  semanticSearch,
  semanticNeighborhood,
  describeSchema,
  runSql,
];

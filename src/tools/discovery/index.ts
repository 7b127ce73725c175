import type { Tool } from "../tool";
import { explore } from "./explore";
import { searchCodeTool } from "./search-code";
import { semanticNeighborhood, semanticSearch } from "./semantic";

export const discoveryTools: Tool[] = [explore, searchCodeTool, semanticSearch, semanticNeighborhood];

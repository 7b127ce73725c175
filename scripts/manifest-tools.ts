// Derives the manifest's language-model tools from the catalogue. `npm run manifest` writes them into package.json.
import { readFileSync, writeFileSync } from "node:fs";
import { FETCHES_TAG, TOOL_PREFIX, TOOLS_ELSEWHERE } from "../src/extension/agents/tool-names";
import { assetPath } from "../src/platform/assets";
import { CATALOGUE } from "../src/tools/catalogue";
import { inputSchemaOf } from "../src/tools/input-schema";

export function manifestTools(): object[] {
  return CATALOGUE.map((tool) => ({
    name: TOOL_PREFIX + tool.name,
    toolReferenceName: TOOL_PREFIX + tool.name,
    displayName: `Callweave: ${tool.name.replaceAll("_", " ")}`,
    modelDescription: tool.description,
    canBeReferencedInPrompt: true,
    when: `!${TOOLS_ELSEWHERE}`,
    tags: tool.fetches ? ["callweave", FETCHES_TAG] : ["callweave"],
    inputSchema: inputSchemaOf(tool),
  }));
}

function writeManifest(): void {
  const path = assetPath("package.json");
  const manifest = JSON.parse(readFileSync(path, "utf8"));
  manifest.contributes.languageModelTools = manifestTools();
  writeFileSync(path, `${JSON.stringify(manifest, undefined, 2)}\n`);
}

if (require.main === module) writeManifest();

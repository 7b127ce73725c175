import type { ExportedFile } from "../../messages";
import { readTheme } from "../../support/theme";
import type { ViewIndex } from "../view-index";
import { mermaidOf } from "./diagram";
import { pictureOf, pngOf } from "./picture";

export const EXPORT_LABELS = {
  png: "Save as PNG",
  svg: "Save as SVG",
  mmd: "Save as Mermaid",
  copy: "Copy as Mermaid",
};
export type ExportFormat = keyof typeof EXPORT_LABELS;

const LONGEST_NAME = 80;

export async function exported(format: ExportFormat, index: ViewIndex): Promise<ExportedFile> {
  const words = index.view.title.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const name = `${words.join("-").slice(0, LONGEST_NAME)}.${format}`;
  if (format === "png") return { name, encoding: "base64", content: await pngOf(pictureOf(index, readTheme())) };
  return { name, encoding: "utf8", content: format === "svg" ? pictureOf(index, readTheme()).svg : mermaidOf(index) };
}

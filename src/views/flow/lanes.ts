import { assignLayers } from "../../architecture/layering";
import type { Project } from "../../graph/project";
import { groupBy } from "../../model/collections";
import type { Controls } from "../controls";

const MOST_LANES = 5;
const ROOT = "./";

/** Names a lane for each file: its layer, or else as fine a folder or file as leaves few lanes. */
export function chooseLanes(project: Project, controls: Controls, files: readonly string[]): (file: string) => string {
  const { layers } = project.config.config.checks.layering;
  const { layerOf } = assignLayers(project, layers);
  const byLayer = (file: string): string => layers[layerOf.get(file) ?? -1]?.name ?? "no layer";
  const count = (laneOf: (file: string) => string): number => new Set(files.map(laneOf)).size;
  const ways = { ...(layers.length > 0 && { layer: "Layer" }), package: "Package", file: "File" };
  const way = controls.choice<string>("lanes", "Lanes", ways, count(byLayer) > 1 ? "layer" : "package");
  if (way !== "package") return way === "layer" ? byLayer : (file) => file;
  const packages = packagesOf([...new Set(files)]);
  return (file) => packages.get(file)!;
}

/** Splits the lane with the most files first, for as long as the lanes stay few. */
function packagesOf(files: string[]): Map<string, string> {
  const depths = new Map(files.map((file) => [file, 0]));
  const stepsOf = (file: string): string[] => file.split(/(?<=\/)/);
  const nameOf = (file: string, deeper = 0): string =>
    stepsOf(file)
      .slice(0, -1)
      .slice(0, depths.get(file)! + deeper)
      .join("") || ROOT;
  for (;;) {
    const lanes = [...groupBy(files, (file) => nameOf(file)).values()].sort((a, b) => b.length - a.length);
    const next = lanes.find((lane) => {
      const parts = new Set(lane.map((file) => nameOf(file, 1)));
      const isDeeper = lane.some((file) => nameOf(file, 1) !== nameOf(file));
      return isDeeper && (lanes.length === 1 || lanes.length + parts.size - 1 <= MOST_LANES);
    });
    if (!next) {
      const isAllOne = lanes.length === 1 && files.length <= MOST_LANES;
      const named = lanes.flatMap((lane) =>
        lane.map((file) => [file, isAllOne || lane.length === 1 ? file : nameOf(file)] as const),
      );
      return new Map(named);
    }
    for (const file of next) depths.set(file, depths.get(file)! + 1);
  }
}

/** A review: what the graph proves, and what a model adds to it. */
import { subjectOf } from "../changes/changed-symbols";
import { type FindingEvidence, gravestFirst, type ReviewSeverity } from "../review/finding";
import type { Unsure } from "../model/unsure";
import { counted } from "../model/wording";
import type { ChatModel, Workbench } from "./chat";
import type { LeftOut, ReviewMaterial } from "./material";
import type { ModelAnswer, ModelFinding } from "./model-answer";
import { type ModelReview, type ModelReviewOptions, reviewWithModel } from "./model-review";

const LEAST_CONFIDENCE = 7;

export interface ReviewFinding {
  source: "graph" | "model";
  file: string;
  line: number;
  endLine: number;
  severity: ReviewSeverity;
  /** Of the graph's, its kind. */
  category: string;
  title: string;
  explanation?: string;
  evidence?: FindingEvidence[];
  confidence?: number;
  replacement?: string;
  /** The lines that it is about, as they were reviewed. */
  code: string;
}

export interface Review {
  /** Left out where none was asked, or none answered. */
  model?: string;
  /** Why the model stopped before it had seen all of the change. It is among the warnings too. */
  modelFailure?: ModelReview["failure"];
  findings: ReviewFinding[];
  /** How many of the graph's findings are proven breaks. */
  breaks: number;
  walkthrough: { file: string; summary: string }[];
  impact: { changed: number; affected: string[] };
  /** What may be affected too. */
  unsure: Unsure;
  tests: string[];
  praise: string[];
  /** What the model did not see. */
  leftOut: LeftOut[];
  warnings: string[];
}

export type ReviewOptions = Omit<ModelReviewOptions, "model"> & { model?: ChatModel };

export async function review(material: ReviewMaterial, { model, ...options }: ReviewOptions): Promise<Review> {
  const { impact, findings } = material;
  const { workbench } = options;
  const byModel = model && (await reviewWithModel(material, { ...options, model }));
  const answers = byModel?.answers ?? [];
  const warnings = [...material.warnings, ...(byModel?.warnings ?? [])];
  const said = answers.flatMap((answer) => answer.findings);
  const kept = await placed(
    said.filter(({ confidence }) => confidence >= LEAST_CONFIDENCE),
    workbench,
  );
  if (kept.length < said.length)
    warnings.push(
      `Dropped ${counted(said.length - kept.length, "finding")} of the model: unsure, repeated, or at no real line.`,
    );
  const proven: ReviewFinding[] = [];
  for (const { kind, message, file, line, endLine = line, ...rest } of findings)
    proven.push({
      source: "graph",
      ...rest,
      file,
      line,
      endLine,
      category: kind,
      title: message,
      code: (await workbench.linesOf(file))?.slice(line - 1, endLine).join("\n") ?? "",
    });
  return {
    model: answers.length > 0 ? model!.name : undefined,
    modelFailure: byModel?.failure,
    findings: gravestFirst([...proven, ...kept]),
    breaks: findings.filter(({ severity }) => severity === "error").length,
    walkthrough: impact.files.map(({ path, status }) => ({
      file: path,
      summary: summaryOf(path, answers) || changesIn(path, material) || status,
    })),
    impact: { changed: impact.changed.length, affected: impact.affected.map(({ id }) => id) },
    unsure: impact.unsure,
    tests: material.testsToRun,
    praise: answers.flatMap(({ praise }) => praise),
    leftOut: byModel ? [...material.leftOut, ...byModel.leftOut] : [],
    warnings,
  };
}

async function placed(findings: ModelFinding[], workbench: Workbench): Promise<ReviewFinding[]> {
  const kept = new Map<string, ReviewFinding>();
  for (const finding of findings) {
    const { file, line, endLine, title, replacement } = finding;
    const lines = await workbench.linesOf(file);
    if (!lines || line < 1 || endLine < line || endLine > lines.length) continue;
    const code = lines.slice(line - 1, endLine).join("\n");
    kept.set(`${file}:${line} ${title}`, {
      source: "model",
      ...finding,
      code,
      replacement: replacement === code ? undefined : replacement,
    });
  }
  return [...kept.values()];
}

function summaryOf(file: string, answers: ModelAnswer[]): string {
  return answers
    .flatMap(({ walkthrough }) => walkthrough.filter((each) => each.file === file).map(({ summary }) => summary))
    .join(" ");
}

function changesIn(file: string, { impact }: ReviewMaterial): string {
  const MOST_NAMED = 6;
  const changes = impact.changed
    .filter((each) => subjectOf(each).file === file)
    .map((each) => `${each.change} ${subjectOf(each).qualifiedName || "the module's own code"}`);
  return (
    changes.slice(0, MOST_NAMED).join(", ") +
    (changes.length > MOST_NAMED ? `, and ${changes.length - MOST_NAMED} more` : "")
  );
}

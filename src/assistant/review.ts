/** A review: what the graph proves, and what a model adds to it. */
import { subjectOf } from "../changes/changed-symbols";
import { type FindingEvidence, gravestFirst, type ReviewSeverity } from "../review/finding";
import { messageOf, throwIfCancelled } from "../model/errors";
import { counted } from "../model/wording";
import type { Message, Workbench } from "./chat";
import { conclude, explore, type LoopOptions } from "./loop";
import type { FileDiff, LeftOut, ReviewMaterial } from "./material";
import { type ModelAnswer, type ModelFinding, readAnswer } from "./model-answer";
import { DEFAULT_PART_LENGTH, describeChange, REVIEWER, splitDiffs, WRITE_FINDINGS } from "./prompts";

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
  findings: ReviewFinding[];
  /** How many of the graph's findings are proven breaks. */
  breaks: number;
  walkthrough: { file: string; summary: string }[];
  impact: { changed: number; affected: string[] };
  tests: string[];
  praise: string[];
  /** What the model did not see. */
  leftOut: LeftOut[];
  warnings: string[];
}

export type ReviewOptions = Omit<LoopOptions, "model" | "onText"> & {
  model?: LoopOptions["model"];
  partLength?: number;
};

export async function review(
  material: ReviewMaterial,
  { model, partLength = DEFAULT_PART_LENGTH, ...options }: ReviewOptions,
): Promise<Review> {
  const { impact, findings } = material;
  const { workbench } = options;
  const warnings = [...material.warnings];
  const { parts, leftOut } = model ? splitDiffs(material.diffs, partLength) : { parts: [], leftOut: [] };
  const answers: ModelAnswer[] = [];
  for (const [place, part] of parts.entries()) {
    try {
      const answer = await reviewPart(part, material, { ...options, model: model! });
      if (answer.faults.length > 0) warnings.push(`The model's answer was faulty twice: ${answer.faults[0]}.`);
      if (answer.faults.length === 0 || answer.findings.length > 0) answers.push(answer);
      else leftOut.push(...part.map(({ file }) => ({ file, reason: "the model's answer could not be read" })));
    } catch (error) {
      throwIfCancelled(options.signal);
      warnings.push(`The model failed: ${messageOf(error)}`);
      leftOut.push(
        ...parts
          .slice(place)
          .flat()
          .map(({ file }) => ({ file, reason: "the model failed" })),
      );
      break;
    }
  }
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
    findings: gravestFirst([...proven, ...kept]),
    breaks: findings.filter(({ severity }) => severity === "error").length,
    walkthrough: impact.files.map(({ path, status }) => ({
      file: path,
      summary: summaryOf(path, answers) || changesIn(path, material) || status,
    })),
    impact: { changed: impact.changed.length, affected: impact.affected.map(({ id }) => id) },
    tests: [
      ...impact.selection.pytestArguments,
      ...impact.selection.tests.flatMap(({ id, language }) => (language === "python" ? [] : id)),
    ],
    praise: answers.flatMap(({ praise }) => praise),
    leftOut: model ? [...material.leftOut, ...leftOut] : [],
    warnings,
  };
}

async function reviewPart(part: FileDiff[], material: ReviewMaterial, options: LoopOptions): Promise<ModelAnswer> {
  const messages: Message[] = [
    { role: "system", text: REVIEWER },
    { role: "user", text: describeChange(part, material) },
  ];
  await explore(messages, options);
  const reply = await conclude(messages, WRITE_FINDINGS, options);
  const first = readAnswer(reply.text);
  if (first.faults.length === 0) return first;
  const fault = reply.isCutOff ? "it was cut off, so be briefer" : first.faults.join("; ");
  const second = readAnswer(
    (await conclude(messages, `That could not be used: ${fault}. Write the whole JSON object again.`, options)).text,
  );
  return second.faults.length > 0 && first.findings.length > second.findings.length ? first : second;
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

import { CallweaveError } from "../model/errors";
import type { Workbench } from "./chat";
import { budgetFor, tokensIn, withinContext } from "./context";
import { conclude, explore, type LoopOptions, roomForTask } from "./loop";
import { ANSWERER } from "./prompts";

export interface Citation {
  file: string;
  line: number;
  /** The file is indexed and has that line. Whether the line says what is claimed is not checked. */
  exists: boolean;
}

/** A run of text, or a citation as it was spelled. */
export type AnswerPiece = { text: string; citation?: Citation };

export interface EarlierTurn {
  role: "user" | "assistant";
  text: string;
}

export interface AskOptions extends Omit<LoopOptions, "budget" | "onText"> {
  history?: EarlierTurn[];
  onPiece: (piece: AnswerPiece) => void;
}

const ANSWER_NOW = "Answer now, from what you have seen.";
const CITATION = /(`?(?<![\w./\\:@+~-])[\p{L}\p{N}_./@+~-]{1,300}\.[a-zA-Z]\w{0,5}:\d+(?:[-\u2013]\d+)?`?)/u;

/** Streams the answer word by word, and returns its citations. */
export async function ask(question: string, { history = [], onPiece, ...options }: AskOptions): Promise<Citation[]> {
  if (!question.trim()) throw new CallweaveError("INVALID_ARGUMENT", "The question is empty.");
  const citations: Citation[] = [];
  let [unsent, sending] = ["", Promise.resolve()];
  // A citation holds no space, so text up to the last space is complete.
  const send = (text: string): void =>
    void (sending = sending.then(() => sendChecked(text, options.workbench, citations, onPiece)));
  const onText = (text: string): void => {
    const end = (unsent += text).search(/\S*$/);
    send(unsent.slice(0, end));
    unsent = unsent.slice(end);
  };
  const onTool: LoopOptions["onTool"] = (call) => {
    if (unsent) onText("\n\n");
    sending = sending.then(() => options.onTool?.(call));
  };
  try {
    const tools = await options.workbench.tools();
    const reply = await withinContext(options.model, options, async (context) => {
      const loop = { ...options, budget: budgetFor(context, tools), onText, onTool };
      const task = withHistory(question, history, roomForTask(ANSWERER, ANSWER_NOW, loop));
      const conversation = { system: ANSWERER, task, steps: [] };
      return (await explore(conversation, loop)) ?? conclude(conversation, ANSWER_NOW, loop);
    });
    if (reply.isCutOff) onText("\n\n(The model's answer was cut off.)");
  } finally {
    send(unsent);
    await sending;
  }
  return citations;
}

/** Earlier turns are retold, since their reasoning, which some servers demand back, is gone. The oldest give way first. */
function withHistory(question: string, history: readonly EarlierTurn[], tokens: number): string {
  if (tokensIn(question) > tokens)
    throw new CallweaveError("INVALID_ARGUMENT", "The question is too long for the model's context. Shorten it.");
  if (history.length === 0) return question;
  const earlier = history.map(({ role, text }) => `${role === "user" ? "I asked" : "You answered"}: ${text}`);
  const whole = `## Earlier\n${earlier.join("\n\n")}\n\n## The question\n${question}`;
  return tokensIn(whole) <= tokens ? whole : withHistory(question, history.slice(1), tokens);
}

async function sendChecked(
  text: string,
  workbench: Workbench,
  citations: Citation[],
  onPiece: AskOptions["onPiece"],
): Promise<void> {
  for (const [place, part] of text.split(CITATION).entries()) {
    const [, file = "", first, last = first] =
      place % 2 === 1 ? /^`?(?:\.\/)?(.*):(\d+)(?:\D(\d+))?`?$/.exec(part)! : [];
    const length = file ? ((await workbench.linesOf(file))?.length ?? 0) : 0;
    const citation = file
      ? { file, line: Number(first), exists: Number(first) >= 1 && Math.max(Number(first), Number(last)) <= length }
      : undefined;
    if (citation) citations.push(citation);
    if (part) onPiece({ text: part, citation });
  }
}

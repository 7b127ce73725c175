import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { embeddingsOf } from "../../src/search/embeddings/project-embeddings";
import { dot } from "../../src/search/embeddings/embedder";
import { localEmbedder } from "../../src/search/embeddings/local-embedder";
import { FULL_MODEL } from "../../src/search/embeddings/model-choice";
import { downloadModel, locateModel } from "../../src/search/embeddings/model-files";
import { withCopyOf } from "./corpus";

/** Where two tokenisers are most likely to part. */
const AWKWARD_TEXTS = [
  "",
  "Größe des Menüs, naïve café",
  "解析命令行参数",
  "a 🙂 b",
  "x[0]->y::z != `q`",
  "very long ".repeat(400),
];

/** Every so many of click's passages are compared. */
const STRIDE = 6;

/** The cosine between our vectors and those of sentence-transformers, which the interpreter must have. */
export async function referenceTable(python: string): Promise<string[][]> {
  const passages = await withCopyOf(["click"], ({ project }) => embeddingsOf(project).passages());
  const texts = [...passages.filter((_, index) => index % STRIDE === 0).map(({ text }) => text), ...AWKWARD_TEXTS];
  const output = execFileSync(python, [join(__dirname, "reference.py")], {
    input: JSON.stringify(texts),
    maxBuffer: 2 ** 28,
  });
  const theirs = JSON.parse(output.toString()) as number[][];
  await downloadModel(FULL_MODEL.id);
  const ours = await localEmbedder(locateModel(FULL_MODEL)).embed(texts, "document");
  const lowest = Math.min(...ours.map((vector, index) => dot(vector, Float32Array.from(theirs[index]!))));
  return [[`lowest cosine to sentence-transformers, of ${texts.length} texts`, lowest.toFixed(6)]];
}

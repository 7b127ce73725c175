import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { dot } from "../../src/search/embeddings/embedder";
import { localEmbedder } from "../../src/search/embeddings/local-embedder";
import { DEFAULT_MODEL } from "../../src/search/embeddings/model-choice";
import { locateModel } from "../../src/search/embeddings/model-files";

/** Where two tokenisers are most likely to part. */
const AWKWARD_TEXTS = ["", "Größe des Menüs, naïve café", "解析命令行参数", "a 🙂 b", "x[0]->y::z != `q`", "very long ".repeat(400)];

/** The cosine between our vector and that of sentence-transformers, for each text. */
export async function cosinesToReference(python: string, passages: string[]): Promise<number[]> {
  const texts = [...passages, ...AWKWARD_TEXTS];
  const output = execFileSync(python, [join(__dirname, "reference.py")], { input: JSON.stringify(texts), maxBuffer: 2 ** 28 });
  const theirs = JSON.parse(output.toString()) as number[][];
  const ours = await localEmbedder(locateModel(DEFAULT_MODEL)).embed(texts, "document");
  return ours.map((vector, index) => dot(vector, Float32Array.from(theirs[index]!)));
}

/** Ollama cuts a prompt that is too long and says nothing, so it is asked how much it takes. */
export const OLLAMA_PORT = "11434";
/** Its default on a machine with less than 24 GiB of video memory. */
const USUAL_CONTEXT_TOKENS = 4096;

interface Loaded {
  models?: { name: string; context_length?: number }[];
}

/** Undefined where the server is not Ollama, or only passes the request on to a model elsewhere. */
export async function ollamaContext(
  base: URL,
  model: string,
  send: typeof fetch,
  init: RequestInit,
): Promise<number | undefined> {
  // With no prompt, this only loads the model. Its context is not decided before.
  const body = JSON.stringify({ model, stream: false });
  const loading = await send(new URL("/api/generate", base), { ...init, method: "POST", body });
  await loading.text();
  if (!loading.ok) return undefined;
  const { models = [] } = (await (await send(new URL("/api/ps", base), init)).json()) as Loaded;
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  const loaded = models.find(({ name }) => names.includes(name.toLowerCase()));
  return loaded && (loaded.context_length || USUAL_CONTEXT_TOKENS);
}

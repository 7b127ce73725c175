import { z } from "zod";
import { faultsForGemini } from "./gemini-schema";
import { faultIf, faultsOf, JSON_OBJECT, OBJECT_SCHEMA, pieces, type Protocol, type Said, TOOL_NAME } from "./protocol";

export const CHAT_PROVIDERS = [
  "plain",
  "gpt-5.6",
  "gemini",
  "deepseek",
  "groq",
  "openrouter",
  "sglang",
  "azure",
] as const;
export type ChatProvider = (typeof CHAT_PROVIDERS)[number];

/** What a provider adds to a turn with calls, and the field in which it demands that back. */
const REASONING: Partial<Record<ChatProvider, { deltas: object[]; back: object }>> = {
  deepseek: {
    deltas: [{ reasoning_content: "Let me " }, { reasoning_content: "look." }],
    back: { reasoning_content: z.literal("Let me look.") },
  },
  groq: { deltas: [{ reasoning: "Let me look." }], back: {} },
  openrouter: {
    deltas: [
      { reasoning: "Let me ", reasoning_details: [{ type: "reasoning.text", index: 0, text: "Let me " }] },
      { reasoning: "look.", reasoning_details: [{ type: "reasoning.text", index: 0, text: "look.", signature: "s" }] },
    ],
    back: { reasoning_details: z.tuple([z.object({ text: z.literal("Let me look."), signature: z.literal("s") })]) },
  },
};

function requestSchema(provider: ChatProvider) {
  const call = z.strictObject({
    id: z.string().min(1),
    type: z.literal("function"),
    function: z.strictObject({ name: TOOL_NAME, arguments: JSON_OBJECT }),
    ...(provider === "gemini" && { extra_content: z.unknown().optional() }),
  });
  const content = z.string().min(1);
  return z.strictObject({
    model: z.string().min(1),
    stream: z.literal(true),
    messages: z.array(
      z.discriminatedUnion("role", [
        z.strictObject({ role: z.enum(["system", "user"]), content }),
        z.strictObject({ role: z.literal("tool"), content, tool_call_id: z.string() }),
        z.strictObject({
          role: z.literal("assistant"),
          content: content.nullable(),
          tool_calls: z.array(call).min(1).optional(),
          ...REASONING[provider]?.back,
        }),
      ]),
    ),
    tools: z
      .array(
        z.strictObject({
          type: z.literal("function"),
          function: z.strictObject({ name: TOOL_NAME, description: z.string(), parameters: OBJECT_SCHEMA }),
        }),
      )
      .min(1)
      .max(128)
      .optional(),
    ...(provider === "gpt-5.6" && { reasoning_effort: z.string().optional() }),
  });
}

/** The order that all demand between them: OpenAI, Mistral, Bedrock, and the chat templates of local models. */
function orderFaults({ messages, tools }: any): string[] {
  const follows: Record<string, string[]> = {
    start: ["system", "user"],
    system: ["user"],
    user: ["assistant", "end"],
    assistant: ["user", "tool"],
    tool: ["tool", "assistant", "end"],
  };
  const roles = ["start", ...messages.map(({ role }: any) => role), "end"];
  const asked = messages.flatMap(({ tool_calls = [] }: any) => tool_calls.map(({ id }: any) => id));
  const answered = messages.flatMap(({ tool_call_id }: any) => tool_call_id ?? []);
  return [
    ...roles
      .slice(1)
      .flatMap((role, place) =>
        faultIf(!follows[roles[place]]!.includes(role), `Unexpected role '${role}' after role '${roles[place]}'`),
      ),
    ...faultIf(String(asked) !== String(answered), "Not the same number of function calls and responses"),
    ...faultIf(asked.length > 0 && !tools, "The toolConfig field must be defined when using toolUse content blocks"),
  ];
}

function callDeltas(provider: ChatProvider, calls: [string, string][], turn: number): object[] {
  return calls.flatMap(([name, args], index) => {
    const start = { id: `call${turn}${index}`, type: "function" };
    // Gemini sends a call whole and with no index, and signs the first.
    if (provider === "gemini") {
      const signed = index === 0 && { extra_content: { google: { thought_signature: `signed ${start.id}` } } };
      return { ...start, function: { name, arguments: args }, ...signed };
    }
    const [id, noName] = provider === "sglang" ? [{ id: null }, { name: null }] : [];
    return [
      { index, ...start, function: { name, arguments: "" } },
      ...pieces(args).map((piece) => ({ index, ...id, function: { ...noName, arguments: piece } })),
    ];
  });
}

export function chatCompletions(provider: ChatProvider): Protocol {
  return {
    faults({ body, url, headers }) {
      const malformed = faultsOf(requestSchema(provider), body);
      if (malformed.length > 0) return malformed;
      const isUnsigned = ({ tool_calls: [first] = [] }: any) =>
        first && first.extra_content?.google?.thought_signature !== `signed ${first.id}`;
      return [
        ...orderFaults(body),
        ...(body.tools ?? []).flatMap((tool: any) => faultsForGemini(tool.function.parameters, tool.function.name)),
        ...faultIf(
          provider === "gemini" && body.messages.some(isUnsigned),
          "Function call is missing a thought_signature",
        ),
        ...faultIf(
          provider === "azure" && !(url.searchParams.has("api-version") && headers["api-key"]),
          "Resource not found",
        ),
        ...faultIf(
          provider === "gpt-5.6" && body.tools && body.reasoning_effort !== "none",
          "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. " +
            "To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
        ),
      ];
    },
    events(said: Said, turn) {
      const chunk = (delta: object, finish_reason: string | null = null) => ({
        choices: [{ index: 0, delta, finish_reason }],
      });
      const deltas =
        "text" in said
          ? pieces(said.text).map((content) => ({ content }))
          : [
              ...(REASONING[provider]?.deltas ?? []),
              ...callDeltas(provider, said.calls, turn).map((call) => ({ tool_calls: [call] })),
            ];
      return [
        // Azure opens with the verdict of its content filter.
        ...(provider === "azure" ? [{ choices: [], prompt_filter_results: [] }] : []),
        ...deltas.map((delta) => chunk(delta)),
        chunk({}, "text" in said ? (said.finish ?? "stop") : "tool_calls"),
        { choices: [], usage: {} },
      ];
    },
  };
}

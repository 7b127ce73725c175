import { z } from "zod";
import { faultIf, faultsOf, OBJECT_SCHEMA, pieces, type Protocol, TOOL_NAME } from "./protocol";

const text = z.strictObject({ type: z.literal("text"), text: z.string().regex(/\S/) });
const turnOf = (role: string, ...blocks: z.ZodType[]) =>
  z.strictObject({ role: z.literal(role), content: z.array(z.union([text, ...blocks])).min(1) });

const REQUEST = z.strictObject({
  model: z.string().min(1),
  stream: z.literal(true),
  max_tokens: z.int().min(1),
  system: z.array(text).optional(),
  tools: z.array(z.strictObject({ name: TOOL_NAME, description: z.string(), input_schema: OBJECT_SCHEMA })).optional(),
  messages: z
    .array(
      z.union([
        turnOf(
          "user",
          z.strictObject({ type: z.literal("tool_result"), tool_use_id: z.string(), content: z.string() }),
        ),
        turnOf(
          "assistant",
          z.strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() }),
          z.strictObject({ type: z.literal("tool_use"), id: TOOL_NAME, name: TOOL_NAME, input: z.looseObject({}) }),
        ),
      ]),
    )
    .min(1),
});

/** Anthropic's Messages API, with a model that thinks before each call. */
export const anthropic: Protocol = {
  faults({ body, headers }) {
    const malformed = faultsOf(REQUEST, body);
    if (malformed.length > 0) return malformed;
    const idsIn = (message: any, field: string) => String(message?.content.flatMap((block: any) => block[field] ?? []));
    return [
      ...faultIf(headers["anthropic-version"] !== "2023-06-01", "anthropic-version: header is required"),
      ...faultIf(body.messages.at(-1).role !== "user", "The conversation must end with a user message"),
      ...body.messages.flatMap((message: any, place: number) => {
        const [calls, [first]] = [idsIn(message, "id"), message.content];
        if (!calls) return [];
        return [
          ...faultIf(!body.tools, "Requests which include tool_use blocks must define tools"),
          ...faultIf(
            calls !== idsIn(body.messages[place + 1], "tool_use_id"),
            "tool_use ids without tool_result blocks",
          ),
          ...faultIf(
            first.thinking !== "Let me look." || first.signature !== "signed",
            "Expected the thinking block, unchanged",
          ),
        ];
      }),
    ];
  },
  events(said, turn) {
    const blocks: [object, object[]][] =
      "text" in said
        ? [[{ type: "text", text: "" }, pieces(said.text).map((text) => ({ type: "text_delta", text }))]]
        : [
            [
              { type: "thinking", thinking: "" },
              [
                ...pieces("Let me look.").map((thinking) => ({ type: "thinking_delta", thinking })),
                { type: "signature_delta", signature: "signed" },
              ],
            ],
            // Models do write such a block, and the API refuses it when it comes back.
            [{ type: "text", text: "" }, [{ type: "text_delta", text: "\n\n" }]],
            ...said.calls.map(([name, args], index): [object, object[]] => [
              { type: "tool_use", id: `toolu_${turn}${index}`, name, input: {} },
              pieces(args).map((partial_json) => ({ type: "input_json_delta", partial_json })),
            ]),
          ];
    const stop_reason = "calls" in said ? "tool_use" : said.finish === "length" ? "max_tokens" : "end_turn";
    const usage = { input_tokens: 1, output_tokens: 1 };
    return [
      {
        type: "message_start",
        message: { id: `msg_${turn}`, role: "assistant", model: "scripted", content: [], usage },
      },
      { type: "ping" },
      ...blocks.flatMap(([content_block, deltas], index) => [
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
      { type: "message_stop" },
    ];
  },
};

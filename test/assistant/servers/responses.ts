import { z } from "zod";
import { faultIf, faultsOf, JSON_OBJECT, OBJECT_SCHEMA, pieces, type Protocol, TOOL_NAME } from "./protocol";

const inputText = z.strictObject({ type: z.literal("input_text"), text: z.string().min(1) });

const REQUEST = z.strictObject({
  model: z.string().min(1),
  stream: z.literal(true),
  store: z.boolean().optional(),
  include: z.array(z.literal("reasoning.encrypted_content")).optional(),
  max_output_tokens: z.int().min(16).optional(),
  tools: z
    .array(
      z.strictObject({
        ...{ type: z.literal("function"), name: TOOL_NAME, description: z.string(), parameters: OBJECT_SCHEMA },
        // In strict mode, which is the default, every property must be required.
        strict: z.literal(false),
      }),
    )
    .optional(),
  input: z.array(
    z.union([
      z.strictObject({
        type: z.literal("message").optional(),
        role: z.enum(["system", "developer", "user"]),
        content: z.union([z.string().min(1), z.array(inputText).min(1)]),
      }),
      z.looseObject({ role: z.literal("assistant") }),
      z.strictObject({
        ...{ type: z.literal("function_call"), call_id: z.string(), name: TOOL_NAME, arguments: JSON_OBJECT },
        id: z.string().optional(),
      }),
      z.strictObject({ type: z.literal("function_call_output"), call_id: z.string(), output: z.string() }),
      // This server keeps nothing, so an item that is only named cannot be found.
      z.strictObject({
        ...{ type: z.literal("reasoning"), id: z.string().optional(), summary: z.array(z.unknown()) },
        encrypted_content: z.string().startsWith("sealed"),
      }),
    ]),
  ),
});

/** OpenAI's Responses API, with a model that reasons before each call. */
export const responses: Protocol = {
  faults({ body }) {
    const malformed = faultsOf(REQUEST, body);
    if (malformed.length > 0) return malformed;
    const ofType = (wanted: string) => body.input.filter(({ type }: any) => type === wanted);
    const ids = (type: string) => String(ofType(type).map(({ call_id }: any) => call_id));
    return [
      ...faultIf(ids("function_call") !== ids("function_call_output"), "No tool output found for function call"),
      ...faultIf(
        ofType("function_call").some(({ id }: any) => id) && ofType("reasoning").length === 0,
        "Item of type 'function_call' was provided without its required 'reasoning' item",
      ),
    ];
  },
  events(said, turn) {
    const item = (output_index: number, first: object, middle: object[], last: object) => [
      { type: "response.output_item.added", output_index, item: first },
      ...middle.map((event) => ({ ...event, output_index, item_id: (first as any).id })),
      { type: "response.output_item.done", output_index, item: { ...first, status: "completed", ...last } },
    ];
    const isCut = "text" in said && said.finish === "length";
    const items =
      "text" in said
        ? item(
            0,
            { type: "message", id: `msg_${turn}`, role: "assistant", content: [] },
            pieces(said.text).map((delta) => ({ type: "response.output_text.delta", content_index: 0, delta })),
            { content: [{ type: "output_text", text: said.text, annotations: [] }] },
          )
        : [
            ...item(0, { type: "reasoning", id: `rs_${turn}`, summary: [] }, [], {
              encrypted_content: `sealed ${turn}`,
            }),
            ...said.calls.flatMap(([name, args], index) =>
              item(
                index + 1,
                {
                  type: "function_call",
                  id: `fc_${turn}${index}`,
                  call_id: `call${turn}${index}`,
                  name,
                  arguments: "",
                },
                pieces(args).map((delta) => ({ type: "response.function_call_arguments.delta", delta })),
                { arguments: args },
              ),
            ),
          ];
    const response = { id: `resp_${turn}`, created_at: 1, model: "scripted" };
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    return [
      { type: "response.created", response },
      ...items,
      {
        type: isCut ? "response.incomplete" : "response.completed",
        response: { ...response, usage, incomplete_details: isCut ? { reason: "max_output_tokens" } : null },
      },
    ].map((event, sequence_number) => ({ ...event, sequence_number }));
  },
};

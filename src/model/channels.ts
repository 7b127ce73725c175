/** What carries an edge that is no plain call or use. A new channel needs a line here, and something that makes it. */
export const CHANNEL_MEANINGS = {
  callback: "hands the function to outside code",
  decorator: "applies an outside decorator to it",
  hook: "hands its class to outside code, whose method it may override",
  nested: "holds its definition",
  variable: "calls whatever the variable holds",
} as const;

export type Channel = keyof typeof CHANNEL_MEANINGS;
export const CHANNELS = Object.keys(CHANNEL_MEANINGS) as Channel[];

/** No channel carries it: the source makes the call, or names the symbol, itself. */
export function isDirect({ channel }: { channel?: Channel }): boolean {
  return channel === undefined;
}

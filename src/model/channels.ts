/** What carries an edge that is no plain call or use. A new channel needs a line here, and something that makes it. */
export const CHANNEL_MEANINGS = {
  callback: "hands the function to outside code",
  database: "queries the table, which is no symbol and so gets no edge",
  decorator: "applies an outside decorator to it",
  "dotted-name": "names it in a string, which a framework imports",
  event: "sends an event that it listens for",
  command: "runs it as a command",
  field: "names the field in a keyword, a key or a string",
  hook: "hands its class to outside code, whose method it may override",
  http: "requests the route, or is the route that it handles",
  injection: "is given it, or what it returns, by a framework",
  middleware: "is a route that runs it around its handler",
  nested: "holds its definition",
  "route-name": "names the route, to make its URL",
  setting: "reads the setting",
  task: "queues it as a task",
  template: "renders the template, or is a template that uses it",
  variable: "calls whatever the variable holds",
} as const;

export type Channel = keyof typeof CHANNEL_MEANINGS;
export const CHANNELS = Object.keys(CHANNEL_MEANINGS) as Channel[];

/** No channel carries it: the source makes the call, or names the symbol, itself. */
export function isDirect({ channel }: { channel?: Channel }): boolean {
  return channel === undefined;
}

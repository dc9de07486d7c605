// Pieces of the short bots that the façade rules give as examples.

const lines = (list: readonly string[]) => list.map((line) => `  ${line}\n`).join("");

const declaration = (kind: string, name: string, properties: readonly string[], fields: readonly string[]) =>
  fields.length === 0
    ? `${kind} ${name}:\n${lines(properties)}`
    : `schema ${name}_out:\n${lines(fields)}\n${kind} ${name}:\n${lines([...properties, `output: ${name}_out`])}`;

/** The writer, `build`, with these output fields. */
export const builder = (...fields: string[]): string => declaration("agent", "build", ["backend: claude_code"], fields);

/** The reviewer, `review`. */
export const reviewer = (fields: readonly string[], ...properties: string[]): string =>
  declaration("judge", "review", properties.length > 0 ? properties : ["backend: claude_code"], fields);

export const prompted = (text: string): string[] => [
  "backend: claude_code",
  "user: |",
  ...text.split("\n").map((line) => `  ${line}`),
];

export function tool(name: string, body: string, ...fields: string[]): string {
  const command = body.includes("\n")
    ? ["command: |", ...body.split("\n").map((line) => `  ${line}`)]
    : [`command: \`${body}\``];
  return declaration("tool", name, command, fields);
}

/** The commit tool, `save`. */
export const SAVE = 'tool save:\n  command: "git add -A && git commit -qm change"\n';

/** Prints `passed` as the tests decide it. */
export const REPORT_TESTS = `if go test ./... >&2; then echo '{"passed":true}'; else echo '{"passed":false}'; fi`;

/** A whole bot, which starts at the source of its first edge. */
export const bot = (declarations: readonly string[], ...edges: string[]): string =>
  [...declarations, `workflow main:\n${lines([`entry: ${edges[0]?.split(" ")[0]}`, ...edges])}`].join("\n");

/** The two edges that send a node's yes to `done` and its no to `fail`. */
export const decides = (node: string, field: string, target = "done"): string[] => [
  `${node} -> ${target} when ${field}`,
  `${node} -> fail when not ${field}`,
];

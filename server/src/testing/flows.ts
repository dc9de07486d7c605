/**
 * A bot around the lines of a workflow, whose entry is `a`. Each one-letter node that they name, and that
 * `declarations` lacks, is a tool whose output has a field of every type.
 */
export function flow(lines: string, declarations = ""): string {
  const code = lines.replace(/^\s*\/\/.*$/gm, "");
  const named = code.match(/\b[a-z](?= ->)|(?<=-> )[a-z]\b/g) ?? [];
  const tools = [...new Set(["a", ...named])]
    .filter((name) => !new RegExp(`^\\w+ ${name}:`, "m").test(declarations))
    .map((name) => `tool ${name}:\n  command: "./${name}.sh"\n  output: result\n`);
  return [`dsl: 2\n${declarations}`, RESULT, ...tools, `workflow main:\n  entry: a${lines}`].join("\n");
}

const RESULT = `schema result:
  ok: bool
  count: int
  ratio: float
  note: string
  state: string [enum: "open", "closed"]
  tags: string[]
  extra: json
`;

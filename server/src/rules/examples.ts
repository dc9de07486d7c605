// Pieces of the short bots that rules give as examples.

const indented = (text: string) => text.replace(/^/gm, "    ");

/** A property that holds a body: one line in backticks, or else a block. */
const bodyLines = (field: string, body: string) =>
  /[\n`]/.test(body) ? `  ${field}: |\n${indented(body)}\n` : `  ${field}: \`${body}\`\n`;

export const commandTool = (body: string): string => `tool run:\n${bodyLines("command", body)}`;

export const scriptTool = (language: string, body: string): string =>
  `tool run:\n  language: ${language}\n  script: |\n${indented(body)}\n`;

export const withVar = (declaration: string, tool: string): string => `vars:\n  ${declaration}\n\n${tool}`;

/** Puts before a tool an agent, `plan`, whose output has this field. */
export const afterAgent = (field: string, tool: string): string =>
  `schema answer:\n  ${field}\n\nagent plan:\n  model: "m"\n  output: answer\n\n${tool}`;

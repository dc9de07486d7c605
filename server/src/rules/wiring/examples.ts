// Pieces of the short bots that the wiring rules give as examples.

export const agent = (...properties: string[]): string =>
  `agent work:\n${properties.map((line) => `  ${line}\n`).join("")}`;

/** A compute that fills one field from the vars `name`, `failed` and `total`. */
export const computing = (type: string, expression: string): string =>
  `vars:\n  name: string = "x"\n  failed: int = 1\n  total: int = 9\n\nschema result:\n  value: ${type}\n\ncompute derive:\n  output: result\n  expr:\n    value: "${expression}"\n`;

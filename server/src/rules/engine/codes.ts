import type { EngineCode } from "./check";

export const error = (summary: string): EngineCode => ({ severity: "error", summary });

export const warning = (summary: string): EngineCode => ({ severity: "warning", summary });

/** The codes of a table whose rows each describe their own. Rows may share a code. */
export function codesOf(rows: readonly (EngineCode & { readonly code: string })[]): Record<string, EngineCode> {
  const codes: Record<string, EngineCode> = {};
  for (const { code, ...described } of rows) {
    const earlier = codes[code];
    codes[code] = earlier ? { ...earlier, summary: `${earlier.summary} ${described.summary}` } : described;
  }
  return codes;
}

const PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/gy;

/** The sign of a duration in Go's syntax, such as `1h30m`. Undefined if the text is not one. */
export function durationSign(text: string): number | undefined {
  const unsigned = text.replace(/^[+-]/, "");
  if (unsigned === "0") return 0;
  if (unsigned === "" || unsigned.replace(PART, "") !== "") return undefined;
  if (!/[1-9]/.test(unsigned)) return 0;
  return text.startsWith("-") ? -1 : 1;
}

import { expandVarText } from "../../../../render/vars";

const PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/gy;

/** The sign of a duration in Go's syntax, such as `1h30m`. Undefined if the text is not one. */
export function durationSign(text: string): number | undefined {
  const unsigned = text.replace(/^[+-]/, "");
  if (unsigned === "0") return 0;
  if (unsigned === "" || unsigned.replace(PART, "") !== "") return undefined;
  if (!/[1-9]/.test(unsigned)) return 0;
  return text.startsWith("-") ? -1 : 1;
}

/** A setting with each `${NAME:-default}` read as its default. Undefined if only the launch can tell what it is. */
export function byDefault(text: string): string | undefined {
  const withDefaults = text.match(/\$\{\w+:-/g)?.length ?? 0;
  let reads = 0;
  const value = expandVarText(text, () => void reads++);
  return reads > withDefaults ? undefined : value;
}

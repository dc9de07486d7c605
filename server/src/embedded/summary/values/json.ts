import { BOUNDS } from "../bounds";
import { mapped } from "./choices";
import { ALWAYS } from "./conditions";
import { concatenated, textPartsOf } from "./texts";
import { constant, type Entry, item, list, type Located, stringOf, typeOf, unknown, type Value } from "./values";

// While a text is parsed, a part that is not constant is written as its number, between private-use characters.
const BARE = /^\uE000(\d+)\uE000$/;
const QUOTED = /\uE001(\d+)\uE001/;

/**
 * What a string holds as JSON: `invalid` if it surely is not JSON, and undefined if that cannot be told. A part that is
 * not constant is taken to fill its place, as one value or as part of one string.
 */
export function parsedJson(text: Value, at?: Located): Value | "invalid" | undefined {
  const parts = textPartsOf(text);
  let source = "";
  let inString = false;
  for (const [index, part] of parts.entries()) {
    const known = stringOf(part);
    if (known === undefined) source += inString ? `\uE001${index}\uE001` : `"\uE000${index}\uE000"`;
    else if (/[\uE000\uE001]/.test(known)) return undefined;
    else for (const [match] of known.matchAll(/\\.|"/gs)) if (match === '"') inString = !inString;
    source += known ?? "";
  }
  const bare = (part: Value): Value =>
    mapped(part, (single) => {
      if (single.kind === "encoded" && single.format === "json") return single.value;
      const parsed = single.kind === "constant" ? parsedJson(single, at) : undefined;
      if (typeof parsed === "object") return parsed;
      return single.kind === "encoded" && typeOf(single.value) === "integer"
        ? single.value
        : unknown(undefined, [single]);
    });
  const convert = (data: unknown, depth: number): Value => {
    if (typeof data === "string") {
      const index = BARE.exec(data)?.[1];
      if (index) return bare(parts[Number(index)] as Value);
      return concatenated(data.split(QUOTED).map((piece, n) => (n % 2 ? (parts[+piece] as Value) : constant(piece))));
    }
    // `JSON.parse` does not tell 1.0 from 1, and rounds long numbers.
    if (typeof data === "number" && Number.isInteger(data)) {
      if (!Number.isSafeInteger(data) || /\d\.0+\b|\d[eE][-+]?\d+\s*(?:[,\]}]|$)/.test(source))
        return unknown("number");
    }
    if (data === null || typeof data !== "object") return constant(data as number | boolean | null);
    const members = Object.entries(data);
    if (depth > BOUNDS.valueDepth || members.length > BOUNDS.members) {
      return unknown(Array.isArray(data) ? "list" : "object", [text]);
    }
    if (Array.isArray(data)) return list(data.map((member) => item(convert(member, depth + 1))));
    const entries = new Map<string, Entry>();
    const named = members.filter(([key]) => !/[\uE000\uE001]/.test(key));
    for (const [key, member] of named) entries.set(key, { value: convert(member, depth + 1), when: ALWAYS, at });
    return { kind: "object", entries, more: named.length < members.length ? unknown(undefined, [text]) : undefined };
  };
  let data: unknown;
  try {
    data = JSON.parse(source);
  } catch {
    return text.kind === "constant" ? "invalid" : undefined;
  }
  return convert(data, 0);
}

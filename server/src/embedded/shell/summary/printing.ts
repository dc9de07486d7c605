import { type EscapeStyle, unescape } from "../../../shell/model/escapes";
import { DIRECTIVE, echoOptionsOf } from "../../../shell/print-syntax";
import { choose, mapped } from "../../summary/values/choices";
import { ALWAYS } from "../../summary/values/conditions";
import { concatenated, textPartsOf } from "../../summary/values/texts";
import { constant, EMPTY, type Item, list, stringOf, unknown, type Value } from "../../summary/values/values";
import { digitsOf, integerOf } from "./state";

const NUMERIC_ESCAPE = /\\[\dcxuU]/;

function unescaped(text: Value, style: EscapeStyle, bash: boolean): Value {
  return concatenated(
    textPartsOf(text).map((part) =>
      mapped(part, (single) => {
        const known = stringOf(single);
        if (known === undefined) return single.kind === "text" ? unescaped(single, style, bash) : single;
        return NUMERIC_ESCAPE.test(known)
          ? unknown("string")
          : constant(unescape(known, style, { bash, utf8: true }).text);
      }),
    ),
  );
}

export function echoed(args: readonly Item[], bash: boolean): Value {
  const { count, readsEscapes, endsLine } = echoOptionsOf(
    args.map(({ value }) => stringOf(value) ?? ""),
    bash,
  );
  const words = args
    .slice(count)
    .map(({ value, when }, index) => choose(when, index > 0 ? concatenated([constant(" "), value]) : value, EMPTY));
  const text = concatenated(words);
  return concatenated([readsEscapes ? unescaped(text, "echo", bash) : text, constant(endsLine ? "\n" : "")]);
}

const CONVERSION = new RegExp(DIRECTIVE, "gs");

/** The format is used again for as long as arguments are left. A word that may be split is taken for one. */
export function formatted([format, ...args]: readonly Item[], bash: boolean): Value {
  if (!format || [format, ...args].some(({ when }) => when !== ALWAYS))
    return unknown("string", [list(format ? [format, ...args] : [])]);
  const pending = args.map(({ value }) => value).reverse();
  const parts: Value[] = [];
  const convert = (directive: string) => {
    if (directive === "%%") return constant("%");
    const value = pending.pop();
    if (directive === "%s") return value ?? EMPTY;
    return /^%[di]$/.test(directive)
      ? digitsOf(integerOf(value ?? constant("0")))
      : unknown("string", value ? [value] : []);
  };
  for (let left = Infinity; pending.length < left && (left === Infinity || pending.length > 0);) {
    left = pending.length;
    for (const part of textPartsOf(format.value)) {
      const known = stringOf(part);
      if (known === undefined) parts.push(part.kind === "choice" ? unknown("string", [part, ...pending]) : part);
      let from = 0;
      for (const { 0: directive, index } of known?.matchAll(CONVERSION) ?? []) {
        parts.push(unescaped(constant(known?.slice(from, index)), "format", bash), convert(directive));
        from = index + directive.length;
      }
      if (known !== undefined) parts.push(unescaped(constant(known.slice(from)), "format", bash));
    }
  }
  return concatenated(parts);
}

/** What `$( )` keeps of some output. */
export const withoutLineEnds = (output: Value): Value =>
  mapped(output, (single) => {
    if (single.kind === "constant") return constant(stringOf(single)?.replace(/\n+$/, ""));
    if (single.kind !== "text") return single;
    const [others, last] = [concatenated(single.parts.slice(0, -1)), withoutLineEnds(single.parts.at(-1) ?? EMPTY)];
    return stringOf(last) === "" ? withoutLineEnds(others) : concatenated([others, last]);
  });

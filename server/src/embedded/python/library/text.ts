import { combined, computes, inputsOf } from "../../summary/interpreter/library";
import type { Call } from "../../summary/interpreter/dialect";
import type { Interpreter } from "../../summary/interpreter/interpreter";
import { derived, mapped } from "../../summary/values/choices";
import { concatenated } from "../../summary/values/texts";
import { constant, encoded, isSure, stringOf, typeOf, unknown, type Value } from "../../summary/values/values";

/** What `str` gives. */
export const textOf = (value: Value, run: Interpreter): Value =>
  mapped(value, (single) => {
    const type = typeOf(single);
    if (type === "string") return single;
    if (single.kind === "constant" && !single.float && type !== "number") {
      const words: Record<string, string> = { true: "True", false: "False", null: "None", undefined: "None" };
      return constant(words[String(single.value)] ?? String(single.value));
    }
    if (type && !(single.kind === "object" && single.instance)) return encoded("display", run.machine.snapshot(single));
    return derived(single, "str", () => unknown("string", [single]));
  });

/** `template % values`. Only a plain `%s`, and a `%d` of an integer, are written out. */
export function percentFormatted(template: string, values: Value, run: Interpreter): Value {
  const pieces = template.split(/(%[-+ #\d.]*[a-zA-Z%])/);
  const isTuple = values.kind === "list";
  const given = isTuple ? values.items.map(({ value }) => value) : [values];
  const fields = pieces.filter((piece, index) => index % 2 === 1 && piece !== "%%").length;
  const isPlain = !/%[(*]/.test(template) && (!isTuple || values.items.every(isSure)) && fields === given.length;
  let next = 0;
  return concatenated(
    pieces.map((piece, index) => {
      if (index % 2 === 0) return piece.includes("%") ? unknown("string", [values]) : constant(piece);
      if (piece === "%%") return constant("%");
      const value = isPlain ? (given[next++] as Value) : undefined;
      const isWritten = value && (piece === "%s" || (piece === "%d" && typeOf(value) === "integer"));
      return isWritten ? textOf(value, run) : unknown("string", [value ?? values]);
    }),
  );
}

/** `template.format(…)`. */
export function braceFormatted(call: Call): Value {
  const template = stringOf(call.args[0]);
  if (template === undefined || /\{[^{}]+\{/.test(template.replaceAll("{{", ""))) return computes("string")(call);
  let next = 0;
  return concatenated(
    template.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, index) => {
      if (index % 2 === 0) return constant(piece);
      if (piece === "{{" || piece === "}}") return constant(piece[0]);
      const [, name = "", rest] = /^\{(\w*)(.*)\}$/s.exec(piece) ?? [];
      const value = /^\d*$/.test(name)
        ? call.args[(name ? Number(name) : next++) + 1]
        : call.keywords.entries.get(name)?.value;
      return value && !rest ? textOf(value, call.run) : unknown("string", value ? [value] : inputsOf(call));
    }),
  );
}

/** Runs an operation on strings on bytes, too. */
export const onBytes = (args: readonly Value[], apply: (args: readonly Value[]) => Value): Value =>
  combined(args, (singles) => {
    const [first] = singles;
    if (first?.kind !== "encoded" || first.format !== "bytes") return apply(singles);
    const result = apply(
      singles.map((value) => (value.kind === "encoded" && value.format === "bytes" ? value.value : value)),
    );
    if (typeOf(result) === "string") return encoded("bytes", result);
    return typeOf(result) === "list" ? unknown("list", [result]) : result;
  });

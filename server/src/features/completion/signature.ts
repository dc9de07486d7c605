import type { Snapshot } from "../../analysis/snapshot";
import { LANGUAGE } from "../../syntax/language";
import type { Span } from "../../text/span";
import { openExpressionAt } from "../vocabulary/open-expression";
import { placeAt } from "../vocabulary/place";
import { audienceAt } from "../vocabulary/strings";

export interface Signature {
  readonly label: string;
  /** Where each parameter stands in the label. */
  readonly parameters: readonly Span[];
  /** The index of the one that the cursor is in. */
  readonly active: number;
}

export interface SignatureHelp {
  readonly description: string;
  readonly signatures: readonly Signature[];
  /** The index of the first that takes as many arguments as are written. */
  readonly active: number;
}

function signatureOf(call: string, returns: string, argument: number): Signature {
  const start = call.indexOf("(") + 1;
  const parameters = [...call.slice(start, -1).matchAll(/(?:\([^)]*\)|[^,\s])[^,]*/g)].map(({ 0: text, index }) => ({
    start: start + index,
    end: start + index + text.length,
  }));
  const active = call.endsWith("...)") ? Math.min(argument, parameters.length - 1) : argument;
  return { label: `${call}: ${returns}`, parameters, active };
}

/** For the innermost call of a builtin that is open at an offset. */
export function signatureAt(snapshot: Snapshot, path: string, offset: number): SignatureHelp | undefined {
  const place = placeAt(snapshot, path, offset);
  if (!place?.string || audienceAt(place)?.place !== "expression") return undefined;
  const bracket = openExpressionAt(place, offset).brackets.findLast(({ call }) => call !== undefined);
  const builtin = LANGUAGE.expression.builtins.find(({ name }) => name === bracket?.call);
  if (!bracket || !builtin) return undefined;
  const signatures = builtin.signature.split(" | ").map((call) => signatureOf(call, builtin.returns, bracket.argument));
  const fitting = signatures.findIndex(({ parameters, active }) => active < parameters.length);
  return { description: builtin.description, signatures, active: Math.max(0, fitting) };
}

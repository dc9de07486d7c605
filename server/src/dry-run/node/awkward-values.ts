import type { Slot, TypeName } from "../../model/types";
import type { Value } from "../../model/values/value";
import { allows } from "../values/shapes";

/** A word that troubles no shell. Where it turns up in an argument, that argument came from the hole. */
export const CALM_WORD = "sample";
/** The program that the awkward values try to start. */
export const INTRUDER = "x";

const TEXTS = ["it's", "a b", `$(${INTRUDER})`, `a\n${INTRUDER}`, `'; ${INTRUDER}; '`, 'a"b', "-n", ""];

export interface Trial {
  /** Undefined means missing. */
  readonly value: Value | undefined;
  /** It is meant to become more words than the calm value does. */
  readonly longer?: boolean;
}

export interface Trials {
  readonly calm: Value;
  readonly awkward: readonly Trial[];
}

export interface HoleKind {
  readonly type?: TypeName;
  readonly slot?: Slot;
  /** Its numbers are integers, not floats read from JSON. */
  readonly integer: boolean;
  readonly mayBeMissing: boolean;
}

/** Values that the hole could really hold: those of its type that its enum or pattern allows. */
export function trialsFor({ type, slot, integer, mayBeMissing }: HoleKind): Trials | undefined {
  const texts = [...(slot?.values ?? [CALM_WORD, ...TEXTS])].filter((text) => !slot || allows(slot, text));
  const [calm, ...others] = valuesOf(type, texts, integer);
  if (calm === undefined) return undefined;
  const several = type === "string[]" && !slot?.values ? [{ value: ["a", INTRUDER], longer: true }] : [];
  const missing = mayBeMissing ? [{ value: undefined }] : [];
  return { calm, awkward: [...others.map((value) => ({ value })), ...several, ...missing] };
}

function valuesOf(type: TypeName | undefined, texts: readonly string[], integer: boolean): readonly Value[] {
  switch (type) {
    case "bool":
      return [true, false];
    case "int":
    case "float":
      return [1, 1_000_000, -1].map((number) => (integer && type === "int" ? BigInt(number) : number));
    case "string[]":
      return [...texts.map((text) => [text]), []];
    case "json":
      return [...texts.map((text) => new Map([["a", text]])), new Map(Object.entries({ a: 1, b: 2 })), []];
    default:
      return texts;
  }
}

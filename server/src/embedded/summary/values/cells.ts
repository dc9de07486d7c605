import { type Cell, partsOf, type Source, typeOf, type Unknown, unknown, UNSET, type Value } from "./values";

let cells = 0;
let losses = 0;

export const cell = (value: Value = UNSET): Cell => ({
  kind: "cell",
  id: cells++,
  value,
  escaped: undefined,
  dead: false,
});

/** Cells made from now on have an id of at least this. */
export const nextCellId = (): number => cells;

/** Grows whenever something that was known about a value stops being known. */
export const lossCount = (): number => losses;

export function read(from: Cell): Value {
  return from.escaped ? { ...unknown(undefined, [from.escaped, from.value]), owner: from.escaped } : from.value;
}

/** Looks through a cell, to the list or the object in it. */
export function contentsOf(value: Value): Value {
  if (value.kind !== "cell") return value;
  return value.escaped
    ? { ...unknown(typeOf(value), [value.escaped, value.value]), owner: value.escaped }
    : value.value;
}

const released = new WeakSet<Value>();

/** Gives up on every list and object that can be reached from a value, since something unseen may now change them. */
export function release(value: Value): void {
  if (value.kind === "cell") {
    if (value.escaped) return;
    value.escaped = unknown();
    losses++;
    release(value.value);
  } else if ((value.kind === "list" || value.kind === "object" || value.kind === "choice") && !released.has(value)) {
    released.add(value);
    for (const part of partsOf(value)) release(part);
  }
}

/** An unknown value that may be, or hold, any of these. */
export function blurred(values: readonly Value[], type?: Unknown["type"], also: readonly Source[] = []): Unknown {
  for (const value of values) release(value);
  return unknown(type, also.length > 0 ? [...values, ...also] : values);
}

/** Notes that an unknown collection has been changed in place. */
export function changeInPlace(target: Unknown, by: readonly Source[]): void {
  for (let at: Unknown | undefined = target; at && at !== UNSET; at = at.owner) {
    if (at.truth || at.derived) losses++;
    at.from.push(...by);
    at.truth = at.derived = undefined;
    at.volatile = true;
  }
}

import type { BotNode } from "../../model/graph";
import { fieldOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { convertText } from "../../model/values/convert";
import type { Value } from "../../model/values/value";
import { visibleLine } from "../../text/escape";
import { InputError } from "../../text/input-error";
import { excerpt } from "../../text/words";
import type { GivenValues } from "./given";
import { launchNames, noSuch } from "./names";

/** Each item is `NAME=VALUE`. */
export type Assignments = Partial<Readonly<Record<"var" | "input" | "env", readonly string[]>>>;

/** Reads the values of `--var`, `--input` and `--env`. `node` is the one whose input they give. */
export function readAssignments(assignments: Assignments, unit: Unit, node?: BotNode): Partial<GivenValues> {
  const pairs = (flag: keyof Assignments) => (assignments[flag] ?? []).map((assignment) => split(flag, assignment));
  const vars = new Map(pairs("var"));
  const names = launchNames(unit);
  const stranger = unit.complete ? [...vars.keys()].find((name) => !names.has(name)) : undefined;
  if (stranger !== undefined) throw new InputError(noSuch("var", stranger, names));
  const input = pairs("input").map(([name, text]) => [name, inputValue(unit, node, name, text)] as const);
  return { vars, input: new Map(input), env: new Map(pairs("env")) };
}

function split(flag: string, assignment: string): [name: string, text: string] {
  const cut = assignment.indexOf("=");
  if (cut <= 0) throw new InputError(`--${flag} takes NAME=VALUE, not "${visibleLine(excerpt(assignment))}".`);
  return [assignment.slice(0, cut), assignment.slice(cut + 1)];
}

/** Text is read as the field's type, or as JSON if it has none. A number is a float, as in any input read from JSON. */
function inputValue(unit: Unit, node: BotNode | undefined, name: string, text: string): Value {
  const type = fieldOf(unit, node, "input", name)?.type ?? "json";
  const value = convertText(text, type);
  if (value === undefined)
    throw new InputError(visibleLine(`input.${name} is of type ${type}, and "${excerpt(text)}" is not.`));
  return typeof value === "bigint" ? Number(value) : value;
}

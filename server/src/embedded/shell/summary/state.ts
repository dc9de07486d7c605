import { getOrAdd } from "../../../text/collections";
import type { Span } from "../../../text/span";
import type { Machine } from "../../summary/machine/machine";
import type { Paths } from "../../summary/machine/paths";
import type { Stream } from "../../summary/summary";
import { cell } from "../../summary/values/cells";
import { choose, derived, mapped, narrowed, truthOf } from "../../summary/values/choices";
import { ALWAYS, certain, type Condition, not } from "../../summary/values/conditions";
import {
  type Cell,
  constant,
  encoded,
  FALSE,
  isNullish,
  type Item,
  library,
  list,
  type Located,
  numberOf,
  stringOf,
  typeOf,
  UNDEFINED,
  unknown,
  type Value,
} from "../../summary/values/values";
import type { Shell } from "../shell";
import { maySet } from "../variables";

export const OK = constant(0);

export const statusOf = (succeeds: Condition): Value => choose(succeeds, OK, constant(1));

export const succeeds = (status: Value): Condition => not(truthOf(status));

/** A status or a sum, as the shell writes it. */
export const digitsOf = (integer: Value): Value =>
  mapped(integer, (single) =>
    single.kind === "constant" ? constant(String(numberOf(single))) : encoded("display", single),
  );

/** The integer that a text spells, or else something unknown that is the same each time. */
export const integerOf = (text: Value): Value =>
  mapped(text, (single) => {
    if (single.kind === "encoded" && single.format === "display") return single.value;
    const digits = stringOf(single)?.trim() ?? "";
    return /^-?(?:0|[1-9]\d{0,14})$/.test(digits)
      ? constant(Number(digits))
      : derived(single, "integer", () => unknown("integer", [single]));
  });

/** What a variable holds until the text assigns it. */
const INHERITED = library("inherited");

export type Option = "errexit" | "nounset" | "pipefail" | "allexport";

/** A cell that is made when it is first needed, but counts as older than any loop. */
const lasting = (value: Value): Cell => ({ ...cell(value), id: -1 });

/** The variables, options and descriptors of one shell. A subshell shares them, as its writes are undone. */
export class ShellState {
  readonly paths: Paths;
  readonly isBash: boolean;
  readonly lastStatus = lasting(OK);
  readonly positional: Cell;
  /** Where each open descriptor leads. */
  streams: ReadonlyMap<string, Stream> = new Map([
    ["1", "inherited"],
    ["2", "stderr"],
  ]);
  /** Code that was not read has run, so any name may be set. */
  hasRunUnseen = false;
  /** `set -e` has looked at the status of the last statement. */
  wasChecked = false;
  private readonly variables = new Map<string, Cell>();
  private readonly options = new Map<Option, Cell>();
  private readonly exported = new Set<string>();

  constructor(
    readonly machine: Machine,
    /** The text that is running: the program, or a trap's. */
    public shell: Shell,
  ) {
    this.paths = machine.paths;
    this.isBash = machine.process.interpreter === "bash";
    this.positional = lasting(list(machine.process.args?.slice(1) ?? []));
  }

  locate({ start, end }: Span): Located {
    return { text: this.shell.text, start, end };
  }

  option(name: Option): Condition {
    const value = this.options.get(name)?.value;
    return value ? truthOf(value) : certain(false);
  }

  setOption(name: Option, value: Value): void {
    this.paths.write(
      getOrAdd(this.options, name, () => lasting(FALSE)),
      value,
    );
  }

  cellOf(name: string): Cell {
    return getOrAdd(this.variables, name, () => lasting(INHERITED));
  }

  /** A string, a list for an array, or `UNDEFINED`. */
  read(name: string, at: Located, isRequired: boolean): Value {
    const held = narrowed(this.cellOf(name).value, this.paths.when);
    if (
      held === INHERITED &&
      isRequired &&
      /^[a-z]\w*$/.test(name) &&
      !this.hasRunUnseen &&
      !maySet(this.shell, name)
    ) {
      if (!this.machine.environment().entries.has(name)) this.machine.unbound.push({ name, at, language: "shell" });
    }
    return mapped(held, (single) => {
      if (single === INHERITED)
        return this.hasRunUnseen
          ? unknown("string", [{ kind: "unread", at }])
          : this.machine.readEnvironment(name, at, isRequired);
      return isNullish(single) || typeOf(single) ? single : derived(single, "text", () => unknown("string", [single]));
    });
  }

  assign(name: string, value: Value, at: Located): void {
    const { machine } = this;
    this.paths.write(this.cellOf(name), value);
    const isInherited =
      machine.environment().entries.has(name) || typeof machine.assumptions.environment?.(name) === "string";
    if (isInherited || this.exported.has(name) || this.option("allexport") === ALWAYS)
      machine.setEnvironment(name, value, at);
  }

  export(name: string, at: Located): void {
    this.exported.add(name);
    if (this.cellOf(name).value !== INHERITED) this.machine.setEnvironment(name, this.read(name, at, false), at);
  }

  arguments(): readonly Item[] {
    const { value } = this.positional;
    return value.kind === "list" ? value.items : [{ value: unknown("string", [value]), when: ALWAYS, many: true }];
  }

  /** Writes text to descriptor 1. */
  write(text: Value, at: Located): Value {
    const stream = this.streams.get("1");
    if (stream === "inherited") this.machine.print(text, at);
    else if (stream === "unknown") this.machine.print(unknown("string", [text]), at);
    else this.machine.use("log", stream === "file" ? unknown("string", [text, this.paths.when]) : text, at);
    return OK;
  }

  /** After code that was not read, nothing is known of any variable. */
  forget(cause: Value): void {
    this.hasRunUnseen = true;
    for (const held of this.variables.values()) this.paths.write(held, unknown(undefined, [cause, held.value]));
    this.paths.write(this.machine.process.variables, unknown(undefined, [cause, UNDEFINED]));
  }
}

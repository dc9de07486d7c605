import { parseArgs } from "node:util";
import { InputError } from "../text/input-error";
import { excerpt, listOf, nearest } from "../text/words";

export const Exit = { ok: 0, found: 1, couldNotRun: 2 } as const;
export type Exit = (typeof Exit)[keyof typeof Exit];

export interface Flag {
  readonly help: string;
  /** The name of its value in the help, such as `FILE`. With neither this nor `choices`, it is a switch. */
  readonly value?: string;
  /** The first is the default. */
  readonly choices?: readonly string[];
  readonly repeats?: true;
}

export type Flags = Readonly<Record<string, Flag>>;

export type FlagValues<Declared extends Flags> = {
  readonly [Name in keyof Declared]: Declared[Name] extends { choices: readonly (infer Choice)[] }
    ? Choice
    : Declared[Name] extends { repeats: true }
      ? readonly string[]
      : Declared[Name] extends { value: string }
        ? string | undefined
        : boolean;
};

export interface Command<Declared extends Flags = Flags> {
  /** What follows the command's name in its usage line. */
  readonly operands: string;
  readonly flags: Declared;
  /** Whole command lines, for the help. */
  readonly examples: readonly string[];
  /** Throws an `InputError` if it cannot run. */
  run(operands: readonly string[], flags: FlagValues<Declared>): Exit | Promise<Exit>;
}

export const defineCommand = <const Declared extends Flags>(command: Command<Declared>): Command =>
  command as unknown as Command;

const takesValue = (flag: Flag) => flag.value !== undefined || flag.choices !== undefined;

export function readArguments(flags: Flags, args: readonly string[]) {
  const declared = new Map(Object.entries(flags));
  const options = Object.fromEntries(
    [...declared].map(([name, flag]) => [name, { type: takesValue(flag) ? "string" : "boolean" } as const]),
  );
  const values = new Map<string, unknown>(
    [...declared].map(([name, flag]) => [name, flag.repeats ? [] : takesValue(flag) ? flag.choices?.[0] : false]),
  );
  const { tokens, positionals } = parseArgs({ args: [...args], options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value } = token;
    const flag = declared.get(name);
    if (!flag) {
      const meant = nearest(name, declared.keys());
      throw new InputError(
        `There is no flag ${excerpt(rawName)}. ${meant ? `Did you mean --${meant}?` : "See --help."}`,
      );
    }
    const lacksValue = value === undefined || (!token.inlineValue && value.startsWith("--"));
    if (takesValue(flag) === lacksValue)
      throw new InputError(`${rawName} ${lacksValue ? "needs a" : "takes no"} value.`);
    if (flag.choices && !flag.choices.includes(value ?? "")) {
      throw new InputError(`${rawName} is ${listOf(flag.choices, "or")}, not "${excerpt(value ?? "")}".`);
    }
    values.set(name, flag.repeats ? [...(values.get(name) as string[]), value] : (value ?? true));
  }
  return { operands: positionals, flags: Object.fromEntries(values) as FlagValues<Flags> };
}

export function table(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}\n`).join("");
}

export function helpOf(name: string, summary: string, { operands, flags, examples }: Command): string {
  const rows = Object.entries(flags).map(
    ([flag, { value, choices, help }]) => [`--${flag} ${choices?.join("|") ?? value ?? ""}`, help] as const,
  );
  return [
    `${summary}.\n`,
    `Usage: botwright ${[name, operands, rows.length > 0 && "[FLAGS]"].filter(Boolean).join(" ")}\n`,
    ...(rows.length > 0 ? [`Flags:\n${table(rows)}`] : []),
    `Examples:\n${examples.map((example) => `  ${example}\n`).join("")}`,
  ].join("\n");
}

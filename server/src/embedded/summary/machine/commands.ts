import { MappedTextBuilder } from "../../../text/mapped-text";
import type { CodeLanguage, Gap } from "../../code";
import { interpreterCallIn } from "../../../embedded/shell/inner-programs";
import { UNKNOWN, unwrap } from "../../../embedded/shell/invocation";
import { BOUNDS } from "../bounds";
import type { AssumedResult, Command, Print, Stream } from "../summary";
import { choose, onlyWhen, truthOf } from "../values/choices";
import { ALWAYS, type Condition, given, maybe, NEVER, not } from "../values/conditions";
import { concatenated, sketchOf, textPartsOf } from "../values/texts";
import {
  constant,
  type Dictionary,
  EMPTY,
  isSure,
  type Item,
  list,
  type Located,
  type Source,
  stringOf,
  unknown,
  type Value,
} from "../values/values";
import type { Ending, Launch, Machine } from "./machine";

/** A program that a command is given as text. */
export interface Inner extends Pick<Launch, "code" | "gapValues" | "args" | "options"> {
  readonly language: CodeLanguage | "jq";
}

export interface Start {
  readonly at: Located;
  readonly argv: readonly Item[];
  readonly stdout: Stream;
  /** By default, that of the running process. */
  readonly environment?: Dictionary;
  readonly directory?: Value;
  readonly stdin?: Value;
  /** By default it is looked for in `argv` and `stdin`. A producer that has its exact text gives it here. */
  readonly inner?: Inner;
}

export interface Started {
  readonly command: Command;
  readonly stderr: Value;
  /** Its result was assumed, so it did start, and did not time out. */
  readonly assumed: boolean;
  /** The ways in which its inner program ends, if that was read. */
  readonly endings?: readonly Ending[];
}

/** An argument list as strings, with `UNKNOWN` for each part that is not known. */
export const wordsOf = (argv: readonly Item[]): string[] =>
  argv.map((word) => (isSure(word) ? sketchOf(word.value, UNKNOWN) : UNKNOWN));

/** An integer that is not zero. */
export const failingStatus = (from: readonly Source[] = []): Value => ({
  ...unknown("integer", from),
  truth: ALWAYS,
  counts: true,
});

/** Starts a program and waits for it. What its failure does is up to the caller. */
export function start(machine: Machine, request: Start): Started {
  const { paths, process } = machine;
  const { at, stdout } = request;
  const frozen = machine.snapshot(list(request.argv));
  const argv = frozen.kind === "list" ? frozen.items : request.argv;
  const stdin = request.stdin && machine.snapshot(request.stdin);
  const words = wordsOf(argv);
  const command: { -readonly [Key in keyof Command]: Command[Key] } = {
    at,
    calls: machine.calls,
    argv,
    environment: request.environment ?? machine.environment(),
    directory: request.directory,
    stdin,
    stdout,
    when: paths.when,
    repeats: paths.loops > 0,
    parent: process.command,
    succeeds: NEVER,
    status: EMPTY,
    output: EMPTY,
  };
  if (paths.alive) machine.commands.push(command);
  const call = interpreterCallIn(words);
  argv.forEach((word, index) =>
    machine.use(index === call?.index ? "code" : "argument", word.value, word.at ?? at, command),
  );
  if (stdin) machine.use(call?.index === "stdin" ? "code" : "stdin", stdin, at, command);

  const inner = request.inner ?? innerOf(command, words);
  const producer = inner && process.depth < BOUNDS.programDepth ? machine.producers[inner.language] : undefined;
  const assumed = machine.assumptions.command?.(words, at);
  const output = { kind: "output", command } as const;
  const stderr = assumed?.stderr === undefined ? unknown("string", [output]) : constant(assumed.stderr);
  if (!inner || !producer || assumed) {
    if (inner && !assumed) machine.unread.push({ at, what: `the program that ${call?.program ?? "it"} is given` });
    command.succeeds = successOf(assumed) ?? maybe([{ kind: "status", command }]);
    const failure = typeof assumed?.status === "number" ? constant(assumed.status) : undefined;
    command.status = choose(command.succeeds, constant(0), failure ?? failingStatus([{ kind: "status", command }]));
    command.output = assumed?.stdout === undefined ? unknown("string", [output]) : constant(assumed.stdout);
    if (stdout === "inherited" || stdout === "unknown") machine.print(command.output, at, command);
    return { command, stderr, assumed: assumed?.status !== undefined };
  }

  command.inner = inner.language;
  const fed = call?.index === "stdin" ? EMPTY : stdin;
  const endings = machine.run({ ...inner, environment: command.environment, stdin: fed, command }, producer);
  const prints: Print[] = [];
  for (const [index, ending] of endings.entries()) {
    const when = given(ending.when, paths.when);
    command.status = index === 0 ? ending.status : choose(when, ending.status, command.status);
    prints.push(...(onlyWhen(when, ending.prints) as Print[]));
  }
  if (endings.length === 0) paths.stop();
  command.succeeds = not(truthOf(command.status));
  command.output = endings.reduce<Value>(
    (others, ending, index) =>
      index === 0 ? textOf(ending.prints) : choose(given(ending.when, paths.when), textOf(ending.prints), others),
    EMPTY,
  );
  if (stdout === "inherited") machine.append(prints);
  else if (stdout === "unknown") machine.print(unknown("string", [command.output]), at, command);
  return { command, stderr, assumed: false, endings };
}

function successOf({ status }: AssumedResult = {}): Condition | undefined {
  if (status === undefined) return undefined;
  return status === 0 ? ALWAYS : NEVER;
}

/** Some prints as one string. */
export const textOf = (prints: readonly Item[]): Value =>
  concatenated(prints.map(({ value, when, many }) => choose(when, many ? unknown("string", [value]) : value, EMPTY)));

function innerOf({ argv, stdin, at }: Command, words: readonly string[]): Inner | undefined {
  const call = interpreterCallIn(words);
  // A wrapper may change the environment, or stop the program early.
  if (!call || unwrap(words)?.wrappers.length) return undefined;
  const word = call.index === "stdin" ? stdin && { value: stdin, at } : argv[call.index];
  if (!word || !textPartsOf(word.value).some(({ kind }) => kind === "constant")) return undefined;
  const args = call.index === "stdin" ? [] : argv.slice(call.index + 1);
  return { ...codeOfString(word.value, word.at ?? at), language: call.language, options: call.options, args };
}

const GAP = "___";

/** A string that a program has built, as code. What stands in the source as it is maps there, and the rest to `at`. */
export function codeOfString(value: Value, at: Located): Pick<Launch, "code" | "gapValues"> {
  const builder = new MappedTextBuilder(at.text);
  const source = at.text.text.slice(at.start, at.end);
  const gaps: Gap[] = [];
  const gapValues = new Map<number, Value>();
  let searched = 0;
  for (const part of textPartsOf(value)) {
    const known = stringOf(part);
    const found = known === undefined ? -1 : source.indexOf(known, searched);
    if (known === undefined) {
      gaps.push({ start: builder.length, end: builder.length + GAP.length });
      gapValues.set(builder.length, part);
    }
    if (known !== undefined && found >= 0) builder.copy(at.start + found, at.start + (searched = found + known.length));
    else builder.replace(at.start, at.end, known ?? GAP);
  }
  return { code: { text: builder.build(at.text.site(at)), gaps }, gapValues };
}

import { MappedTextBuilder } from "../../../text/mapped-text";
import type { CodeLanguage, Gap } from "../../code";
import { jqArgumentsOf } from "../../jq/arguments";
import { interpreterCallIn, launchedShellIn } from "../../shell/inner-programs";
import { isFilter, UNKNOWN, unwrap } from "../../shell/invocation";
import { BOUNDS } from "../bounds";
import type { AssumedResult, Command, Print, Stream } from "../summary";
import { choose, mapped, narrowed, onlyWhen, sharedLength, truthOf } from "../values/choices";
import {
  allOf,
  ALWAYS,
  and,
  anyOf,
  type Condition,
  given,
  isSmall,
  maybe,
  NEVER,
  not,
  without,
} from "../values/conditions";
import { concatenated, sketchOf, textPartsOf } from "../values/texts";
import {
  constant,
  type Dictionary,
  EMPTY,
  isSure,
  item,
  type Item,
  list,
  type Located,
  type Source,
  stringOf,
  unknown,
  type Value,
} from "../values/values";
import type { Ending, Launch, Machine } from "./machine";
import type { Paths } from "./paths";

/** A program that a command is given as text. */
export interface Inner extends Pick<Launch, "code" | "gapValues" | "args" | "options" | "interpreter"> {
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
  readonly syntax?: Command["syntax"];
  /** The running process ends as this command does. */
  readonly isLast?: boolean;
}

export interface Started {
  readonly command: Command;
  readonly stderr: Value;
  /** Its result was assumed, so it did start, and did not time out. */
  readonly assumed: boolean;
}

/** An argument list as strings, with `UNKNOWN` for each part that is not known. */
export const wordsOf = (argv: readonly Item[]): string[] =>
  argv.map((word) => (isSure(word) ? sketchOf(word.value, UNKNOWN) : UNKNOWN));

/** The arguments with which a library hands a string to a shell. */
export const throughShell = (script: Item, shell = "sh"): Item[] => [
  item(constant(shell)),
  item(constant("-c")),
  script,
];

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
    environment: withAssignments(request.environment ?? machine.environment(), argv, words),
    directory: request.directory,
    stdin,
    stdout: stdout === "inherited" ? (process.stream ?? stdout) : stdout,
    when: paths.when,
    repeats: paths.loops > 0,
    syntax: request.syntax,
    parent: process.command,
    succeeds: NEVER,
    status: EMPTY,
    output: EMPTY,
  };
  if (paths.alive) machine.commands.push(command);
  const launched = launchedShellIn(words);
  const call = interpreterCallIn(words.slice(launched));
  argv.forEach((word, index) =>
    machine.use(index - launched === call?.index ? "code" : "argument", word.value, word.at ?? at, command),
  );
  if (stdin) machine.use(call?.index === "stdin" ? "code" : "stdin", stdin, at, command);

  const inner = request.inner ?? innerOf(command, words);
  const producer = inner && process.depth < BOUNDS.programDepth ? machine.producers[inner.language] : undefined;
  const assumed = machine.assumptions.command?.(words, at);
  const output = { kind: "output", command } as const;
  const stderr = assumed?.stderr === undefined ? unknown("string", [output]) : constant(assumed.stderr);
  if (!inner || !producer || assumed) {
    if (inner && !assumed) machine.unread.push({ at, what: `the program that ${call?.program ?? "it"} is given` });
    command.succeeds =
      successOf(assumed) ?? maybe([{ kind: "status", command }, ...(stdin && !isFilter(words) ? [stdin] : [])]);
    const failure = typeof assumed?.status === "number" ? constant(assumed.status) : undefined;
    command.status = choose(command.succeeds, constant(0), failure ?? failingStatus([{ kind: "status", command }]));
    command.output =
      assumed?.stdout === undefined ? unknown("string", stdin ? [output, stdin] : [output]) : constant(assumed.stdout);
    if (stdout === "inherited" || stdout === "unknown") machine.print(command.output, at, command);
    return { command, stderr, assumed: assumed?.status !== undefined };
  }

  command.inner = inner.language;
  const fed = call?.index === "stdin" ? EMPTY : stdin;
  const launch = { ...inner, environment: command.environment, stdin: fed, command, stream: command.stdout };
  const endings = machine.run(launch, producer);
  if (request.isLast && stdout === "inherited") {
    const before = machine.printed();
    for (const ending of endings) process.endings.push({ ...ending, prints: [...before, ...ending.prints] });
    command.succeeds = anyOf(endings.map(({ when, status }) => without(when, truthOf(status))));
    command.status = choose(command.succeeds, constant(0), failingStatus());
    paths.stop();
    return { command, stderr, assumed: false };
  }
  const { prints, ...outcome } = outcomeOf(machine, endings);
  Object.assign(command, outcome, { succeeds: not(truthOf(outcome.status)) });
  if (stdout === "inherited") machine.append(prints);
  else if (stdout === "unknown") machine.print(unknown("string", [command.output]), at, command);
  return { command, stderr, assumed: false };
}

/** A small condition for each ending. Where the endings' own are large, new ones are made and tied to them. */
function selectorsOf(paths: Paths, endings: readonly Ending[]): Condition[] {
  paths.when = anyOf(endings.map(({ when }) => when));
  const own = endings.map(({ when }) => given(when, paths.when));
  if (own.every(isSmall)) return own;
  const bits = Array.from({ length: Math.ceil(Math.log2(own.length)) }, () => maybe(own));
  const selectors = own.map((_, index) => allOf(bits.map((bit, place) => ((index >> place) & 1 ? bit : not(bit)))));
  paths.when = anyOf(endings.map(({ when }, index) => and(when, selectors[index] ?? NEVER)));
  return selectors;
}

/** What a process comes to, over all the ways in which it ends. */
export function outcomeOf({ paths }: Machine, endings: readonly Ending[]) {
  let status: Value = EMPTY;
  const [first] = endings;
  const shared = Math.min(...endings.map(({ prints }) => sharedLength(first?.prints ?? [], prints)));
  const prints = first?.prints.slice(0, shared) ?? [];
  const selectors = selectorsOf(paths, endings);
  for (const [index, ending] of endings.entries()) {
    const when = selectors[index] ?? NEVER;
    status = choose(index === 0 ? ALWAYS : when, ending.status, status);
    prints.push(...(onlyWhen(when, ending.prints.slice(shared), "stream") as Print[]));
  }
  return { status, output: narrowed(textOf(prints), paths.when), prints };
}

/** Adds the `NAME=value` arguments of `env`. */
function withAssignments(environment: Dictionary, argv: readonly Item[], words: readonly string[]): Dictionary {
  const found = unwrap(words);
  if (!found?.wrappers.length) return environment;
  const entries = new Map(environment.entries);
  for (const { value, at } of argv.slice(0, found.index)) {
    const [head, ...rest] = textPartsOf(value);
    const [, name, start] = /^(\w+)=(.*)$/s.exec(stringOf(head) ?? "") ?? [];
    if (name) entries.set(name, { value: concatenated([constant(start), ...rest]), when: ALWAYS, at });
  }
  const isPlain =
    found.wrappers.every((name) => /^(?:env|timeout|time|nice|nohup|stdbuf)$/.test(name)) &&
    !words.slice(0, found.index).some((word) => /^-[iu]/.test(word));
  return { ...environment, entries, more: isPlain ? environment.more : unknown() };
}

function successOf({ status }: AssumedResult = {}): Condition | undefined {
  if (status === undefined) return undefined;
  return status === 0 ? ALWAYS : NEVER;
}

/** Some prints as one string, or a choice of strings. */
const textOf = (prints: readonly Item[]): Value =>
  prints.reduce<Value>((before, { value, when, many }) => {
    const after = mapped(before, (single) => concatenated([single, many ? unknown("string", [value]) : value]));
    return choose(when, after, before);
  }, EMPTY);

function innerOf({ argv, stdin, at }: Command, words: readonly string[]): Inner | undefined {
  const found = unwrap(words);
  const filter = found?.program === "jq" ? jqArgumentsOf(argv.slice(found.index + 1))?.filter : undefined;
  if (found && filter)
    return { ...codeOfString(filter.value, filter.at ?? at), language: "jq", args: argv.slice(found.index + 1) };
  const call = interpreterCallIn(words);
  if (!call) return undefined;
  const word = call.index === "stdin" ? stdin && { value: stdin, at } : argv[call.index];
  if (!word || !textPartsOf(word.value).some(({ kind }) => kind === "constant")) return undefined;
  const args = call.index === "stdin" ? [] : argv.slice(call.index + 1);
  return {
    ...codeOfString(word.value, word.at ?? at),
    language: call.language,
    options: call.options,
    interpreter: call.program,
    args,
  };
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

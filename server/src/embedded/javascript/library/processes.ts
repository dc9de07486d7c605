import { query } from "../../../incremental/query";
import { itemsOf } from "../../summary/interpreter/collections";
import { type Call, type Model, models } from "../../summary/interpreter/dialect";
import type { Interpreter } from "../../summary/interpreter/interpreter";
import { childEnvironment, optionIn } from "../../summary/interpreter/library";
import { start, throughShell } from "../../summary/machine/commands";
import type { Stream } from "../../summary/summary";
import { cell, contentsOf } from "../../summary/values/cells";
import { choose, mapped } from "../../summary/values/choices";
import { ALWAYS, and, maybe, NEVER, not } from "../../summary/values/conditions";
import { concatenated } from "../../summary/values/texts";
import {
  type Cell,
  constant,
  type Dictionary,
  dictionary,
  EMPTY,
  encoded,
  isNullish,
  isSure,
  item,
  type Item,
  type Located,
  many,
  NULL,
  numberOf,
  stringOf,
  typeOf,
  UNDEFINED,
  unknown,
  type Value,
} from "../../summary/values/values";
import { isTruthy, textOf } from "./text";

/** `process.exitCode`. */
export const exitCodeOf = query<Interpreter, Cell>(() => cell(UNDEFINED));

export function endProcess(run: Interpreter, code: Value, at: Located, cause: "exit" | "end" = "exit"): Value {
  const status = mapped(isNullish(code) ? exitCodeOf(run).value : code, (single) => {
    const number = isNullish(single) ? 0 : numberOf(single);
    if (number !== undefined) return constant(number & 255);
    return typeOf(single) === "integer" ? single : unknown("integer", [single]);
  });
  return run.machine.exit(status, at, cause);
}

const STREAMS = new Map<unknown, Stream>([
  [undefined, "captured"],
  [null, "captured"],
  ["pipe", "captured"],
  ["inherit", "inherited"],
  ["process.stdout", "inherited"],
  [1, "inherited"],
  ["process.stderr", "stderr"],
  [2, "stderr"],
  ["ignore", "discarded"],
]);

function stdoutOf(options: Dictionary): Stream {
  const stdio = contentsOf(optionIn(options, "stdio") ?? UNDEFINED);
  const own = stdio.kind === "list" && stdio.items.every(isSure) ? (stdio.items[1]?.value ?? UNDEFINED) : stdio;
  return STREAMS.get(own.kind === "constant" ? own.value : own.kind === "library" ? own.name : "") ?? "unknown";
}

function argvOf({ run, at, name, args, items }: Call, options: Dictionary, hasList: boolean): Item[] {
  const [program = unknown(), list = UNDEFINED] = args;
  const isNode = program.kind === "library" && program.name === "process.execPath";
  const first = item(isNode ? constant("node") : textOf(program), items[0]?.at ?? at);
  const rest = hasList
    ? itemsOf(run, list, items[1]?.at ?? at).map((word) => ({ ...word, value: textOf(word.value) }))
    : [];
  const shell = optionIn(options, "shell") ?? UNDEFINED;
  const usesShell = name.endsWith("execSync") ? ALWAYS : isTruthy(shell);
  if (usesShell === NEVER || (options.more && usesShell !== ALWAYS && hasList)) return [first, ...rest];
  if (usesShell !== ALWAYS || !rest.every(isSure)) return [many(unknown("string", args), at)];
  const line = concatenated([first.value, ...rest.flatMap(({ value }) => [constant(" "), value])]);
  return throughShell(item(line, first.at), stringOf(shell));
}

function launch(call: Call) {
  const { run, at, args, items } = call;
  const hasList = !call.name.endsWith("execSync") && args[1] !== undefined && typeOf(args[1]) !== "object";
  const given = contentsOf(args[hasList ? 2 : 1] ?? (items.length > args.length ? unknown() : UNDEFINED));
  const options = given.kind === "object" ? given : dictionary({}, undefined, isNullish(given) ? undefined : given);
  const [env, input, encoding] = ["env", "input", "encoding"].map((name) => optionIn(options, name));
  const stdout = stdoutOf(options);
  const { command, stderr, assumed } = start(run.machine, {
    at,
    argv: argvOf(call, options, hasList),
    stdout,
    environment: env && !isNullish(env) ? childEnvironment(call, env) : undefined,
    directory: optionIn(options, "cwd"),
    stdin: input ? textOf(input) : optionIn(options, "stdio") ? undefined : EMPTY,
  });
  const decoded = (text: Value) =>
    isNullish(encoding)
      ? encoded("bytes", text)
      : /^utf-?8$/.test(stringOf(encoding) ?? "")
        ? text
        : unknown(undefined, [text]);
  const fails = not(command.succeeds);
  // It may not be found, or be stopped. Then it has no status.
  const isLost = assumed || command.inner ? NEVER : and(fails, maybe([command.status]));
  const output =
    stdout === "captured"
      ? decoded(command.output)
      : stdout === "unknown"
        ? unknown(undefined, [command.output])
        : NULL;
  const fields = {
    status: choose(isLost, NULL, command.status),
    stdout: choose(isLost, unknown(undefined, [output]), output),
    stderr: optionIn(options, "stdio") ? unknown(undefined, [stderr]) : decoded(stderr),
    error: choose(isLost, unknown("object", [command.status]), UNDEFINED),
    signal: choose(isLost, unknown(undefined, [command.status]), NULL),
  };
  return { fields, fails, output };
}

const throwsOnFailure: Model = (call) => {
  const { fields, fails, output } = launch(call);
  const error = { ...fields, message: unknown("string", [fields.stderr]) };
  return call.run.paths.fork(
    fails,
    () => call.run.control.raise("Error", call.at, error),
    () => output,
  );
};

export const PROCESSES = models(
  {
    "execSync execFileSync": throwsOnFailure,
    spawnSync: (call) => dictionary(launch(call).fields, "Result", unknown(undefined, call.args)),
  },
  "child_process.",
);

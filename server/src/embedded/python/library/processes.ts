import { itemsOf, pair } from "../../summary/interpreter/collections";
import { type Call, type Model, models } from "../../summary/interpreter/dialect";
import { argument, childEnvironment, defeats } from "../../summary/interpreter/library";
import { start, type Started, throughShell } from "../../summary/machine/commands";
import type { Stream } from "../../summary/summary";
import { contentsOf } from "../../summary/values/cells";
import { mapped, truthOf } from "../../summary/values/choices";
import { ALWAYS, type Condition, NEVER, not } from "../../summary/values/conditions";
import {
  constant,
  dictionary,
  EMPTY,
  encoded,
  isNullish,
  item,
  type Item,
  many,
  NULL,
  stringOf,
  typeOf,
  unknown,
  type Value,
} from "../../summary/values/values";
import { textOf } from "./text";

const STREAMS = new Map<string, Stream>([
  ["subprocess.PIPE", "captured"],
  ["subprocess.DEVNULL", "discarded"],
  ["sys.stderr", "stderr"],
  ["sys.stdout", "inherited"],
]);

const named = (value: Value | undefined) => (value?.kind === "library" ? value.name : undefined);

/** When a keyword is given, and true. */
const flag = (call: Call, name: string): Condition => truthOf(argument(call, name) ?? NULL);

function stdoutOf(call: Call): Stream {
  const captures = flag(call, "capture_output");
  const given = argument(call, "stdout");
  if (captures !== NEVER) return captures === ALWAYS ? "captured" : "unknown";
  if (isNullish(given)) return "inherited";
  const isFile = given?.kind === "unknown" && given.from.some(({ kind }) => kind === "file");
  return STREAMS.get(named(given) ?? "") ?? (isFile ? "file" : "unknown");
}

function argvOf(call: Call, usesShell: Condition): Item[] {
  const { run, at } = call;
  const given = argument(call, "args", 0) ?? unknown();
  const place = call.items[0]?.at ?? at;
  const type = typeOf(given);
  if (usesShell === ALWAYS && type !== "list") return throughShell(item(textOf(given, run), place));
  if (usesShell !== NEVER || !type) return [many(unknown("string", [given]), place)];
  const items = type === "string" ? [item(given, place)] : itemsOf(run, given, place);
  const program = (value: Value) => (named(value) === "sys.executable" ? constant("python3") : textOf(value, run));
  return items.map((word) => ({ ...word, value: program(word.value) }));
}

interface Result extends Started {
  readonly stdout: Value;
}

function launch(call: Call, stdout = stdoutOf(call), argv = argvOf(call, flag(call, "shell"))): Result {
  const { run, at } = call;
  const [env, input] = [argument(call, "env"), argument(call, "input")];
  const fed = input?.kind === "encoded" && input.format === "bytes" ? input.value : input;
  const started = start(run.machine, {
    at,
    argv,
    stdout,
    environment: env && !isNullish(env) ? childEnvironment(call, env) : undefined,
    directory: argument(call, "cwd"),
    stdin: isNullish(fed) ? (named(argument(call, "stdin")) === "subprocess.DEVNULL" ? EMPTY : undefined) : fed,
  });
  const { command } = started;
  const fails = not(command.succeeds);
  if (!started.assumed) {
    if (!command.inner || command.directory) run.control.mayRaise(at, [command.status], "FileNotFoundError", fails);
    if (!isNullish(argument(call, "timeout")))
      run.control.mayRaise(at, [command.status], "subprocess.TimeoutExpired", fails);
  }
  const modes = ["text", "universal_newlines", "encoding", "errors"].map((name) => flag(call, name));
  const decoded = (text: Value) => {
    if (modes.includes(ALWAYS)) return stringOf(text)?.includes("\r") ? unknown("string", [text]) : text;
    return modes.every((mode) => mode === NEVER) ? encoded("bytes", text) : unknown(undefined, [text]);
  };
  const errors = named(argument(call, "stderr"));
  const isMixed =
    errors === "subprocess.STDOUT" && stringOf(started.stderr) !== "" && command.output.kind !== "unknown";
  const output = isMixed ? unknown("string", [command.output]) : command.output;
  const keepsErrors = errors === "subprocess.PIPE" || flag(call, "capture_output") === ALWAYS;
  if (stdout === "unknown")
    return { ...started, stdout: unknown(undefined, [output]), stderr: unknown(undefined, [output]) };
  return {
    ...started,
    stdout: stdout === "captured" ? decoded(output) : NULL,
    stderr: keepsErrors ? decoded(started.stderr) : NULL,
  };
}

const fieldsOf = ({ command, stdout, stderr }: Result) => ({ returncode: command.status, stdout, stderr });

function check({ run, at }: Call, fields: ReturnType<typeof fieldsOf>): Value {
  const raise = () => run.control.raise("subprocess.CalledProcessError", at, { ...fields, output: fields.stdout });
  return run.paths.fork(truthOf(fields.returncode), raise, () => NULL);
}

const shellLine = (call: Call, stdout: Stream) =>
  launch(call, stdout, throughShell(item(textOf(call.args[0] ?? unknown(), call.run), call.items[0]?.at)));

/** What `os.system` gives is not the status itself, but it is zero when that is. */
const waitStatus = (status: Value) =>
  mapped(status, (code) =>
    code.kind === "constant" && code.value === 0
      ? code
      : { ...unknown("integer", [code]), truth: truthOf(code), counts: true },
  );

const outputOf = (call: Call) => {
  const { command } = shellLine(call, "captured");
  return { status: command.status, text: unknown("string", [command.output]) };
};

export const PROCESSES = models({
  "subprocess.run": (call) => {
    const fields = fieldsOf(launch(call));
    call.run.paths.fork(flag(call, "check"), () => check(call, fields));
    return dictionary(fields, "CompletedProcess", unknown(undefined, call.args));
  },
  "subprocess.call": (call) => launch(call).command.status,
  "subprocess.check_call": (call) => {
    check(call, fieldsOf(launch(call)));
    return constant(0);
  },
  "subprocess.check_output": (call) => {
    const fields = fieldsOf(launch(call, "captured"));
    check(call, fields);
    return fields.stdout;
  },
  "subprocess.getoutput": (call) => outputOf(call).text,
  "subprocess.getstatusoutput": (call) => {
    const { status, text } = outputOf(call);
    return pair(status, text);
  },
  "subprocess.Popen": (call) => {
    const { command, stdout, stderr } = launch(call);
    // Its `returncode` is None until it has been waited for, which a program that reads it has done.
    const fields = { returncode: command.status, "all stdout": stdout, "all stderr": stderr };
    return dictionary(fields, "Popen", unknown(undefined, [command.output]));
  },
  "subprocess.CompletedProcess": (call) => {
    const [returncode = unknown(), stdout = NULL, stderr = NULL] = ["returncode", "stdout", "stderr"].map(
      (name, index) => argument(call, name, index + 1),
    );
    return dictionary({ returncode, stdout, stderr }, "CompletedProcess", unknown(undefined, call.args));
  },
  "os.system": (call) => waitStatus(shellLine(call, "inherited").command.status),
  "os.popen": (call) => {
    const { command } = shellLine(call, "captured");
    return dictionary({ "all stdout": command.output }, "pipe", unknown(undefined, [command.output, command.status]));
  },
  "os.execv os.execve os.execvp os.execvpe os.execl os.execle os.execlp os.execlpe os.fork os.dup2 os.abort os.kill":
    defeats,
});

function field({ args }: Call, name: string): Value {
  const contents = contentsOf(args[0] ?? NULL);
  return (contents.kind === "object" ? contents.entries.get(name)?.value : undefined) ?? unknown();
}

const waits =
  (result: Model): Model =>
  (call) => {
    const status = field(call, "returncode");
    if (!isNullish(argument(call, "timeout")))
      call.run.control.mayRaise(call.at, [status], "subprocess.TimeoutExpired", truthOf(status));
    return result(call);
  };

export const PROCESS_METHODS = new Map(
  models({
    "CompletedProcess.check_returncode": (call) =>
      check(call, {
        returncode: field(call, "returncode"),
        stdout: field(call, "stdout"),
        stderr: field(call, "stderr"),
      }),
    "Popen.communicate": waits((call) => pair(field(call, "all stdout"), field(call, "all stderr"))),
    "Popen.wait": waits((call) => field(call, "returncode")),
    "pipe.read": (call) => field(call, "all stdout"),
  }),
);

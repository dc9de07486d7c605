import type { GroupParameter, Reference } from "../../../syntax/strings/template";
import { getOrAdd } from "../../../text/collections";
import type { Code, CodeLanguage } from "../../code";
import { BOUNDS } from "../bounds";
import type { Assumptions, Command, Exit, Print, Read, StatusRead, Stream, Unbound, Unread, Use } from "../summary";
import { cell, contentsOf } from "../values/cells";
import { choose, listOf } from "../values/choices";
import { ALWAYS, type Condition, maybe, NEVER, TooComplex } from "../values/conditions";
import { fromData, snapshot } from "../values/snapshots";
import {
  type Cell,
  constant,
  type Dictionary,
  dictionary,
  type Item,
  list,
  type Located,
  many,
  UNDEFINED,
  unknown,
  type Value,
} from "../values/values";
import { Paths } from "./paths";

/** How a process is started. */
export interface Launch {
  readonly code: Code;
  /** The values of the gaps that an outer program fills, by their start. */
  readonly gapValues?: ReadonlyMap<number, Value>;
  /** What follows the program on its command line, if that is known. */
  readonly args?: readonly Item[];
  /** The interpreter's own options, such as `-p` or `-e`. */
  readonly options?: readonly string[];
  /** The program that reads it, such as `bash` or `sh`. */
  readonly interpreter?: string;
  /** The engine has replaced each `${NAME:-default}` in it. */
  readonly expandsForms?: boolean;
  /** Where its stdout goes, if that is not the tool's. */
  readonly stream?: Stream;
  readonly environment?: Dictionary;
  readonly stdin?: Value;
  readonly command?: Command;
}

/** One way in which a process ends. Its status and its prints may still hold choices. */
export type Ending = Pick<Exit, "at" | "calls" | "cause" | "when" | "status" | "prints">;

export interface Process extends Launch {
  /** Holds an object: the names that the tool has set. One that is unset again has the value `UNDEFINED`. */
  readonly variables: Cell;
  /** Holds a list of prints. */
  readonly stdout: Cell;
  readonly endings: Ending[];
  readonly depth: number;
}

/** Follows a program of one language, on `machine.process`. Paths that are alive afterwards end with status 0. */
export type Producer = (machine: Machine) => void;

export type Producers = Readonly<Partial<Record<CodeLanguage | "jq", Producer>>>;

/** What the producers of all languages share: the paths, the running process, and the record of what it does. */
export class Machine {
  readonly paths = new Paths();
  readonly commands = this.paths.log<Command>();
  readonly reads = this.paths.log<Read>();
  readonly uses = this.paths.log<Use>();
  readonly unread = this.paths.log<Unread>();
  readonly unbound = this.paths.log<Unbound>();
  readonly statusReads = this.paths.log<StatusRead>();
  /** The calls that are open, outermost first. */
  calls: readonly Located[] = [];
  steps = 0;
  private running: Process | undefined;
  private readonly inherited = new Map<string, Value>();

  constructor(
    readonly producers: Producers,
    readonly assumptions: Assumptions,
  ) {}

  get process(): Process {
    if (!this.running) throw new Error("No process is running.");
    return this.running;
  }

  /** Counts one unit of work. */
  step(): void {
    if (++this.steps > BOUNDS.steps * 4) throw new TooComplex();
  }

  /** Follows a process to each of its ends. The paths of the caller are left as they were. */
  run(launch: Launch, producer: Producer): readonly Ending[] {
    const outer = this.running;
    return this.paths.apart<Ending>((endings) => {
      const variables = cell(launch.environment ?? dictionary({}));
      this.running = {
        ...launch,
        variables,
        stdout: cell(list([], "stream")),
        endings,
        depth: (outer?.depth ?? 0) + Number(outer?.code !== launch.code),
      };
      producer(this);
      this.exit(constant(0), this.endOfProgram(), "end");
      this.running = outer;
    });
  }

  endOfProgram(): Located {
    const { text } = this.process.code;
    const end = text.text.trimEnd().length;
    return { text, start: end, end };
  }

  /** A value as it is now, on the present paths. */
  snapshot(value: Value): Value {
    return snapshot(value, this.paths.when);
  }

  use(kind: Use["kind"], value: Value, at: Located, command?: Command): void {
    if (value.kind !== "constant" && this.paths.alive) this.uses.push({ kind, at, value, command });
  }

  /** Writes a string to stdout. */
  print(text: Value, at: Located, command?: Command): void {
    if (!this.paths.alive) return;
    const value = this.snapshot(text);
    if (!command) this.use("print", value, at);
    this.append([{ value, when: ALWAYS, at, command }]);
  }

  append(prints: readonly Print[]): void {
    this.paths.write(this.process.stdout, listOf([...this.printed(), ...prints], "stream"));
  }

  /** What the process has written to stdout so far. */
  printed(): readonly Print[] {
    const { stdout, code } = this.process;
    const at = { text: code.text, start: 0, end: 0 };
    const contents = contentsOf(stdout);
    if (contents.kind !== "list") return [{ value: unknown("string", [contents]), when: ALWAYS, at }];
    return contents.items.map((print) => (print.at ? (print as Print) : { ...print, at }));
  }

  /** Ends the process on the present paths. */
  exit(status: Value, at: Located, cause: Exit["cause"] = "exit", calls = this.calls): Value {
    const { when } = this.paths;
    if (when !== NEVER) this.process.endings.push({ at, calls, cause, when, status, prints: this.printed() });
    return this.paths.stop();
  }

  /** Notes code that is not followed, and may print anything. Gives its result. */
  skip(what: string, at: Located, inputs: readonly Value[] = []): Value {
    if (!this.paths.alive) return UNDEFINED;
    this.unread.push({ at, what });
    const result = unknown(undefined, [{ kind: "unread", at }, ...inputs]);
    this.append([{ value: unknown("string", [result]), when: ALWAYS, at }]);
    return result;
  }

  /** As `skip`, for code after which nothing is known. */
  giveUp(what: string, at: Located, inputs: readonly Value[] = []): Value {
    return this.exit(unknown("integer", [this.skip(what, at, inputs)]), at, "unread");
  }

  /** The value of a reference or a group parameter. */
  reference(template: Reference | GroupParameter, at: Located): Value {
    const assumed = this.assumptions.reference?.(template);
    const value = assumed === undefined ? unknown(undefined, [{ kind: "reference", template, at }]) : fromData(assumed);
    this.reads.push({ kind: "reference", at, template, value });
    return value;
  }

  /** What follows the running program on its command line. */
  arguments(): readonly Item[] {
    return this.process.args ?? [many(unknown("string"))];
  }

  /** The names that the tool has set for the running process. */
  environment(): Dictionary {
    const contents = contentsOf(this.process.variables);
    return contents.kind === "object" ? contents : dictionary({}, undefined, contents);
  }

  /** Reads an environment variable: a string, or `UNDEFINED` where it is not set. */
  readEnvironment(name: string, at: Located, required: boolean): Value {
    const { entries, more } = this.environment();
    const entry = entries.get(name);
    const otherwise = () => (more ? optional(unknown("string", [more])) : this.inheritedValue(name));
    const value =
      entry?.when === ALWAYS ? entry.value : choose(entry?.when ?? NEVER, entry?.value ?? UNDEFINED, otherwise());
    this.reads.push({ kind: "environment", at, name, required, value, setAt: entry?.at, within: this.process.command });
    return value;
  }

  /** Reads the environment whole, or by a name that is not known. */
  readAnyEnvironment(at: Located): Value {
    const value = unknown(undefined, [this.environment(), { kind: "system", at }]);
    this.reads.push({ kind: "environment", at, required: false, value, within: this.process.command });
    return value;
  }

  /** Sets an environment variable, for this process and its children. */
  setEnvironment(name: string, value: Value, at: Located): void {
    const environment = this.environment();
    const entries = new Map(environment.entries).set(name, { value, when: ALWAYS, at });
    this.paths.write(this.process.variables, { ...environment, entries });
  }

  private inheritedValue(name: string): Value {
    return getOrAdd(this.inherited, name, () => {
      const assumed = this.assumptions.environment?.(name);
      if (assumed !== undefined) return constant(assumed ?? undefined);
      return optional(unknown("string", [{ kind: "environment", name }]));
    });
  }
}

function optional(value: Value): Value {
  const isSet: Condition = maybe([value]);
  return choose(isSet, value, UNDEFINED);
}

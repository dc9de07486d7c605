import type { Value as Data } from "../../model/values/value";
import type { GroupParameter, Reference } from "../../syntax/strings/template";
import type { CodeLanguage } from "../code";
import type { Shell } from "../shell/shell";
import type { Command as ShellCommand } from "../shell/tree";
import type { Condition } from "./values/conditions";
import type { Dictionary, Item, Located, Value } from "./values/values";

/**
 * What a tool does, in any language. Every real run is among its exits, but for one that dies of an error that nothing
 * foresees or catches, such as a `TypeError`. An exit may be listed that no real run takes.
 */
export interface ToolSummary {
  /** Their conditions exclude each other. */
  readonly exits: readonly Exit[];
  /** In the order of a run. A helper that is called three times gives three. */
  readonly commands: readonly Command[];
  readonly reads: readonly Read[];
  /** The places where values leave the program or steer it. */
  readonly uses: readonly Use[];
  readonly unbound: readonly Unbound[];
  /** Each `$?`, once for each time that a run gets to it. */
  readonly statusReads: readonly StatusRead[];
  /** No test was made coarser to save time, so an exit that no run takes is rare. */
  readonly isExact: boolean;
  /** Where there is any, `commands`, `reads` and `uses` may lack some. */
  readonly unread: readonly Unread[];
}

export interface Exit {
  /** The `exit`, the `raise` or the call that fails; or an empty span at the end of the program. */
  readonly at: Located;
  /** The calls that led there, outermost first. */
  readonly calls: readonly Located[];
  readonly cause: "end" | "exit" | "error" | "unread";
  readonly when: Condition;
  /** A constant, or an unknown integer that is not zero unless `succeeds` says so. */
  readonly status: Value;
  /** Whether the status is 0. Undefined only where the cause is `unread`. */
  readonly succeeds: boolean | undefined;
  /** What has gone to stdout, in order. */
  readonly prints: readonly Print[];
  readonly output: Output;
}

/** Its value is a string. Its `when` is `ALWAYS` if it is printed on every run that takes the exit. */
export interface Print extends Item {
  readonly at: Located;
  /** The child that inherits stdout, if it is what prints. */
  readonly command?: Command;
}

/** The whole of stdout, less the lines that the engine takes out. */
export type Output =
  | { readonly kind: "blank" }
  /** `others` are the prints beside the object, which fail the node if they print anything. */
  | { readonly kind: "object"; readonly answer: Dictionary; readonly at: Located; readonly others: readonly Print[] }
  /** Surely not one JSON object. */
  | { readonly kind: "other"; readonly at: Located }
  | { readonly kind: "unknown" };

export type Stream = "inherited" | "captured" | "discarded" | "stderr" | "file" | "unknown";

/** A program that is started. */
export interface Command {
  readonly at: Located;
  /** The calls that led there, outermost first. */
  readonly calls: readonly Located[];
  /** Strings. A string for a shell is `sh`, `-c` and the string. */
  readonly argv: readonly Item[];
  /** The names that are set for it, beside those that the tool inherits. */
  readonly environment: Dictionary;
  readonly directory?: Value;
  readonly stdin?: Value;
  readonly stdout: Stream;
  /** When it is started. */
  readonly when: Condition;
  /** It is in a loop, and stands for every round. Conditions speak of the last. */
  readonly repeats: boolean;
  /** Where a shell text starts it. */
  readonly syntax?: { readonly shell: Shell; readonly command: ShellCommand };
  /** The command whose inner program starts it. */
  readonly parent?: Command;
  /** The language of its inner program, if that was read. Its status and output then come from that program. */
  readonly inner?: CodeLanguage | "jq";
  /** When it starts and ends with status 0. */
  readonly succeeds: Condition;
  readonly status: Value;
  /** What it writes to its stdout. */
  readonly output: Value;
}

/** Where a value first comes from. */
export type Origin =
  | { readonly kind: "reference"; readonly template: Reference | GroupParameter; readonly at: Located }
  | { readonly kind: "environment"; readonly name: string }
  | { readonly kind: "status" | "output"; readonly command: Command }
  /** Something else that the tool observes. `unread` is the result of code that was not followed. */
  | { readonly kind: "file" | "network" | "system" | "unread"; readonly at: Located };

export type Read = ReferenceRead | EnvironmentRead;

export interface ReferenceRead {
  readonly kind: "reference";
  readonly at: Located;
  readonly template: Reference | GroupParameter;
  readonly value: Value;
}

export interface EnvironmentRead {
  readonly kind: "environment";
  readonly at: Located;
  /** Absent where the name is computed, or the environment is taken whole. */
  readonly name?: string;
  /** It is an error if the name is not set. */
  readonly required: boolean;
  readonly value: Value;
  /** Where the tool itself sets the name, if it does. */
  readonly setAt?: Located;
  /** The command whose inner program reads it. */
  readonly within?: Command;
}

export interface Use {
  /** `code` is text that is run, as by `eval` or a shell. `log` goes to stderr or a file. `test` is the condition of a branch. */
  readonly kind: "argument" | "code" | "stdin" | "print" | "log" | "path" | "request" | "test";
  readonly at: Located;
  readonly value: Value;
  readonly command?: Command;
}

export interface Unbound {
  readonly name: string;
  readonly at: Located;
  readonly language: CodeLanguage | "jq";
}

export interface StatusRead {
  readonly at: Located;
  /** The command before it can fail, but `set -e` has then ended the shell. */
  readonly isDead: boolean;
}

export interface Unread {
  readonly at: Located;
  /** A phrase, such as "a call of yaml.load". */
  readonly what: string;
}

/** How a command is taken to end. `failure` is any status but 0. */
export interface AssumedResult {
  readonly status?: number | "failure";
  readonly stdout?: string;
  readonly stderr?: string;
}

/** What to take as known. Each gives undefined for what is not. */
export interface Assumptions {
  readonly reference?: (template: Reference | GroupParameter) => Data | undefined;
  /** What the tool inherits. Null for a name that is not set. */
  readonly environment?: (name: string) => string | null | undefined;
  /** `argv` has `UNKNOWN` for each part that is not known. */
  readonly command?: (argv: readonly string[], at: Located) => AssumedResult | undefined;
}

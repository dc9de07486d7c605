import type { Fate } from "../embedded/summary/dependencies";
import type { NodeKind } from "../syntax/ast";
import type { JsonData } from "../model/values/json-data";
import type { Origin } from "../render/rendering";
import type { CutShort, Shell, ShellAssignment, ShellCommand, ShellRedirection, ShellWord } from "../shell/types";

// The report of a node's dry run: plain data, the same in `--format json` and in the editor.

/** Lines and columns start at 1, columns count UTF-16 units, and `end` is exclusive. */
export interface Place {
  readonly path: string;
  readonly range: Record<"start" | "end", { readonly line: number; readonly column: number }>;
}

export interface NodeReport {
  readonly node: string;
  readonly kind: NodeKind;
  readonly at: Place;
  readonly engine: string;
  /** The built-in or MCP tool that `command:` names, or the connector's `action:`. */
  readonly tool?: string;
  readonly bodies: readonly BodyReport[];
  /** Every value that was read, directly or on the way to another. */
  readonly values: readonly ValueReport[];
  readonly presets: readonly string[];
  readonly preset?: string;
  readonly notes: readonly Note[];
}

export interface Note {
  /** An error is a fault that would stop the node. */
  readonly severity: "error" | "warning" | "info";
  readonly message: string;
  readonly at?: Place;
}

export interface ValueReport {
  /** As a reference spells it: `outputs.review.approved`, or `env.PORT`. */
  readonly name: string;
  /** The keys under which a values file gives it. */
  readonly keys: readonly string[];
  readonly type?: string;
  /** The words of its enum. */
  readonly choices?: readonly string[];
  readonly value?: JsonData;
  readonly from: Origin;
  readonly via?: string;
}

export interface BodyReport {
  /** The property, or `expr.NAME`, `with.NAME` or `params.NAME` for an entry. `input` is the node's input as JSON. */
  readonly field: string;
  /** Who reads the text. */
  readonly interpreter: "bash" | "sh" | "node" | "python3" | "model" | "person" | "tool" | "engine";
  readonly at: Place;
  readonly rendered: string;
  readonly holes: readonly HoleReport[];
  /** A shell script's generated variables. */
  readonly data?: Readonly<Record<string, string>>;
  /** Of a mapping or an expression. An expression that fails has none, and a note says why. */
  readonly value?: JsonData;
  readonly expression?: string;
  /** These three are there for every shell body. */
  readonly engineShell?: Shell;
  readonly shells?: Readonly<Record<Shell, ShellReport>>;
  readonly differences?: readonly DifferenceReport[];
  /** Of a Python or JavaScript script. */
  readonly syntax?: SyntaxReport;
  /** The programs that the engine's shell hands to interpreters. */
  readonly programs?: readonly ProgramReport[];
  /** Of a tool with Python or JavaScript in it, and of any tool if `commands` are given. */
  readonly run?: RunReport;
  /** Only if they were asked for. */
  readonly witnesses?: readonly WitnessReport[];
}

export interface HoleReport {
  readonly kind: "reference" | "environment";
  readonly source: string;
  /** What stands at `offset` in the rendered text. */
  readonly text: string;
  readonly offset: number;
  readonly from: Origin;
  readonly via?: string;
  readonly at: Place;
  /** The name that an environment form reads. */
  readonly name?: string;
  /** In a shell script, the key in `data` that carries the value. */
  readonly variable?: string;
  /** What the engine of June 2026 writes instead, where that differs. */
  readonly june?: string;
}

export interface ShellReport {
  readonly parses: boolean;
  readonly checkedBy: string;
  readonly error?: string;
  readonly errorAt?: Place;
  readonly commands: readonly CommandReport[];
  /** What the shell itself would print on stderr. */
  readonly errors: readonly { readonly message: string; readonly runs: ShellCommand["runs"]; readonly at: Place }[];
  readonly status?: number;
  readonly stdout: ShellWord;
  readonly cutShort?: Omit<CutShort, "span"> & { readonly at: Place };
}

export interface CommandReport extends Pick<ShellCommand, "argv" | "runs" | "kind" | "variadic"> {
  readonly assignments: readonly ShellAssignment[];
  readonly redirections: readonly Omit<ShellRedirection, "span">[];
  /** Where it starts in the rendered text. The same command has the same offset under both shells. */
  readonly offset: number;
  readonly at: Place;
}

export interface DifferenceReport {
  readonly id: string;
  readonly text: string;
  readonly bash: string;
  readonly dash: string;
  readonly portable: string;
  readonly offset: number;
  readonly at: Place;
}

export interface SyntaxReport {
  /** `ok` means that parsing found no error. */
  readonly status: "ok" | "error" | "unchecked";
  readonly error?: string;
  /** In the checked text. */
  readonly line?: number;
}

export interface ProgramReport {
  /** As it is started: `python3 -c`. */
  readonly interpreter: string;
  readonly language: "python" | "javascript" | "shell";
  /** As the interpreter receives it. A part that is unknown is left as its shell text, and the syntax is then unchecked. */
  readonly text: string;
  readonly syntax: SyntaxReport;
  readonly at: Place;
}

export interface StartedReport {
  /** `‹…›` is a part that only a real run knows, and `…` any number of arguments. */
  readonly argv: readonly string[];
  readonly runs: ShellCommand["runs"];
  readonly failure: Fate;
  readonly at: Place;
}

export interface ExitReport {
  /** Absent if it lies in code that was not read. */
  readonly succeeds?: boolean;
  readonly status?: number;
  /** What it has printed, in short. */
  readonly output: string;
  /** The object, if all of it is known. */
  readonly answer?: JsonData;
  /** The commands that have failed whenever it ends so. */
  readonly failed: readonly string[];
  readonly at: Place;
}

export interface RunReport {
  readonly commands: readonly StartedReport[];
  readonly exits: readonly ExitReport[];
  readonly unread: readonly { readonly what: string; readonly at: Place }[];
}

export interface Witness {
  /** Absent when the trouble comes from the value being missing. */
  readonly value?: JsonData;
  readonly effect: "parse" | "command" | "words" | "error";
  /** One sentence that names the value and what it does. */
  readonly message: string;
  /** The rendered text around the value. */
  readonly line: string;
}

export interface WitnessReport extends Witness {
  readonly source: string;
  readonly at: Place;
}

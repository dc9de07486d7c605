import { quoteWord } from "../../render/shell-words";
import type { Shell, ShellWord } from "../../shell/types";
import { excerpt } from "../../text/words";
import type {
  BodyReport,
  CommandReport,
  DifferenceReport,
  HoleReport,
  NodeReport,
  Place,
  RunReport,
  ShellReport,
  SyntaxReport,
  ValueReport,
} from "../report";
import { endingText, FATES } from "../run-wording";
import { type Style, type Styles, TextWriter } from "../text-writer";

const LONGEST_WORD = 80;

export function nodeReportText(report: NodeReport, styles?: Styles): string {
  return new ReportWriter(report, styles).text();
}

class ReportWriter extends TextWriter {
  constructor(
    private readonly report: NodeReport,
    styles?: Styles,
  ) {
    super(styles);
  }

  text(): string {
    const { kind, node, at, engine, tool, preset, bodies, values, notes } = this.report;
    this.line(0, `${kind} ${node} (${at.path}:${at.range.start.line})`, "heading");
    this.line(0, `Models ${engine}${preset ? `, with the preset ${preset}` : ""}. Nothing was executed.`, "faint");
    if (tool !== undefined) this.line(0, `Calls ${tool}.`);
    if (bodies.length === 0) this.line(0, "This node has no text to resolve.");
    for (const body of bodies) this.body(body);
    if (values.length > 0) this.heading(0, "values");
    for (const value of values) this.line(1, valueText(value));
    if (notes.length > 0) this.gap();
    for (const { severity, message, at } of notes) {
      this.line(0, `${severity}: ${at ? `${this.where(at)}: ` : ""}${message}`, severity);
    }
    return this.written;
  }

  private body(body: BodyReport): void {
    const {
      field,
      interpreter,
      rendered,
      expression,
      holes,
      data,
      syntax,
      programs = [],
      differences = [],
      witnesses,
    } = body;
    this.heading(0, `${field}${READERS[interpreter] ?? `, run by ${interpreter}`}`);
    if (expression !== undefined) this.line(1, expression.trim(), "faint");
    this.block(1, rendered);
    if (syntax) this.line(1, syntaxText(syntax));
    if (holes.length > 0) this.heading(1, "holes");
    const distinct = new Map(holes.map((hole) => [`${this.where(hole.at)} ${hole.source} ${hole.text}`, hole]));
    for (const hole of distinct.values()) this.hole(hole, data?.[hole.variable ?? ""]);
    const { shells, engineShell } = body;
    if (shells && engineShell) this.engineShell(engineShell, shells[engineShell]);
    if (shells && engineShell === "dash") this.otherShell("bash", shells, differences);
    for (const program of programs) {
      this.heading(1, `the program that ${program.interpreter} receives (${this.where(program.at)})`);
      this.block(2, program.text);
      this.line(2, syntaxText(program.syntax));
    }
    if (body.run) this.run(body.run);
    if (witnesses) this.heading(1, "witnesses");
    if (witnesses?.length === 0) this.line(2, "None of the awkward values causes trouble.");
    for (const { at, source, message, line } of witnesses ?? []) {
      this.line(2, `${this.where(at)}: ${source}: ${message}`);
      this.line(3, line, "faint");
    }
    // Under dash, how bash differs is often the fault itself. Under bash, dash never sees the text.
    if (shells && engineShell === "bash") this.otherShell("dash", shells, differences, "faint");
  }

  private run({ commands, exits, unread }: RunReport): void {
    if (commands.length > 0) this.heading(1, "programs that it starts");
    for (const { argv, runs, failure, at } of commands) {
      const remarks = [runs === "maybe" ? runs : "", FATES[failure]].filter(Boolean).join("; ");
      const words = argv.map((word) => (/^[^\s'"]+$/.test(word) ? cut(word) : quoteWord(cut(word))));
      this.line(2, `${this.where(at)}: ${words.join(" ")}${remarks && `  (${remarks})`}`);
    }
    this.heading(1, "how it can end");
    for (const exit of exits) this.line(2, `${this.where(exit.at)}: ${endingText(exit)}, and prints ${exit.output}`);
    for (const { what, at } of unread) this.line(2, `${this.where(at)}: not read: ${what}`, "faint");
  }

  private hole(hole: HoleReport, carried: string | undefined): void {
    const isLeft = hole.kind === "environment" && hole.text === hole.source;
    const text = carried === undefined ? cut(hole.text) || "nothing" : `a variable that holds ${cut(carried)}`;
    const result = isLeft ? "is not set, and is left as written" : `-> ${text}  ${originText(hole)}`;
    this.line(2, `${this.where(hole.at)}: ${hole.source} ${result}`);
    if (hole.june !== undefined) this.line(3, `The engine of June 2026 writes ${cut(hole.june) || "nothing"}`, "faint");
  }

  private engineShell(shell: Shell, report: ShellReport): void {
    this.heading(1, `${shell} (the engine's shell): ${verdictText(report)}`);
    if (report.error !== undefined) this.line(2, report.error, "error");
    for (const line of shellLines(report)) this.line(2, line);
  }

  /** Its commands are listed only if they differ. */
  private otherShell(
    shell: Shell,
    shells: Readonly<Record<Shell, ShellReport>>,
    differences: readonly DifferenceReport[],
    style?: Style,
  ): void {
    const [report, engineShell] = [shells[shell], shell === "bash" ? "dash" : "bash"] as const;
    this.gap();
    this.line(
      1,
      `for comparison, ${shell} (which the engine does not use here): ${verdictText(report)}`,
      style ?? "heading",
    );
    if (report.error !== undefined) this.line(2, report.error, style);
    const lines = shellLines(report);
    const isSame = lines.length > 0 && lines.join("\n") === shellLines(shells[engineShell]).join("\n");
    for (const line of isSame ? [`The same commands as under ${engineShell}.`] : lines) this.line(2, line, style);
    if (differences.length > 0) this.line(2, "differences:", style);
    for (const { at, text, bash, dash, portable } of differences) {
      this.line(3, `${this.where(at)}: ${excerpt(text)}`, style);
      for (const [label, what] of Object.entries({ bash, dash, portable })) this.line(4, `${label}: ${what}`, style);
    }
  }

  private where({ path, range }: Place): string {
    return path === this.report.at.path ? `line ${range.start.line}` : `${path}:${range.start.line}`;
  }
}

const READERS: Partial<Record<BodyReport["interpreter"], string>> = {
  model: ", sent to the model",
  person: ", shown to a person",
  tool: "",
  engine: "",
};

function cut(text: string, limit = LONGEST_WORD): string {
  return text.length <= limit ? text : `${[...text.slice(0, limit + 1)].slice(0, -1).join("")}…`;
}

const originText = ({ from, via }: Pick<HoleReport, "from" | "via">) => `(${from}${via ? `: ${via}` : ""})`;

const valueText = (report: ValueReport) =>
  `${report.name}${report.type ? `: ${report.type}` : ""}${report.value === undefined ? "" : ` = ${cut(JSON.stringify(report.value))}`}  ${originText(report)}`;

const verdictText = ({ parses, checkedBy }: ShellReport) =>
  `${parses ? "parses" : "does not parse"}, says ${checkedBy === "built-in" ? "the built-in parser" : checkedBy}`;

function syntaxText({ status, error, line }: SyntaxReport): string {
  if (status === "error") return `Syntax error on line ${line}: ${error}`;
  return status === "ok" ? "No syntax error was found." : "The syntax is unchecked.";
}

function shellLines({ commands, error, errors, cutShort }: ShellReport): string[] {
  // The verdict has already given the syntax error.
  const others = error === undefined ? errors : errors.filter(({ message }) => !message.startsWith("syntax error:"));
  return [
    ...commands.map(commandText),
    ...others.map(({ message, runs }) => `${runs === "maybe" ? "may report" : "reports"}: ${message}`),
    ...(cutShort ? [`Cut short: ${cutShort.message}`] : []),
  ];
}

function commandText({ argv, runs, assignments, redirections }: CommandReport): string {
  const words = [
    ...assignments.map(({ name, value }) => `${name}=${shownWord(value)}`),
    ...argv.map(shownWord),
    ...redirections.map(({ operator, target, heredoc }) => operator + shownWord(heredoc ?? target)),
  ];
  return `${runs === "maybe" ? "maybe " : "      "}${words.join(" ")}`;
}

/** One argument, so that its bounds show: quoted if it needs to be, with what is not known between ‹ and ›. */
function shownWord(word: ShellWord): string {
  if (typeof word === "string") return /^[\w@%+=:,./[\]-]+$/.test(word) ? cut(word) : quoteWord(cut(word));
  if ("glob" in word) return `‹files ${cut(word.glob)}›`;
  const parts = word.parts ?? [word];
  return cut(
    parts.map((part) => (typeof part === "string" ? shownWord(part) : `‹${cut(part.unknown)}›`)).join(""),
    2 * LONGEST_WORD,
  );
}

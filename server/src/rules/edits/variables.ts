import { placeAt, type Script, scriptOf } from "../../embedded/script/script";
import { programAround } from "../../embedded/shell/consumers";
import { contextAt, type ShellReference } from "../../embedded/shell/context";
import type { InnerProgram } from "../../embedded/shell/inner-programs";
import { shellOf } from "../../embedded/shell/shell";
import { ancestorsOf, type Heredoc } from "../../embedded/shell/tree";
import type { ToolBody } from "../../model/bodies";
import type { Reference } from "../../syntax/strings/template";
import type { TextEdit } from "../../text/edits";
import { lineStartAt, startsLine } from "../../text/lines";
import type { Suggestion } from "../../text/remedy";
import { sliceOf, type Span } from "../../text/span";
import { freeName } from "../../text/words";
import { bodySuggestion, put, putAt } from "./body";
import { outOfLiteral } from "./literals";

// Moves a reference out of a heredoc or an inline program: a variable takes the value, and the text reads the variable.

/** `INPUT_TITLE` for `{{input.title}}`. The prefix keeps it clear of `PATH` and the like. */
export function variableFor({ text }: ToolBody, { namespace, path }: Reference): string {
  const base = `${namespace}_${path.at(-1)}`.toUpperCase().replace(/\W/g, "_");
  const taken = new Set(text.text.match(/\w+/g));
  return freeName(base, (name) => taken.has(name));
}

/** A reference as it is written, less its `!`. */
export const plainSource = ({ source }: Reference): string => source.replace(/^(\{\{\s*)!/, "$1");

const assignment = (name: string, reference: Reference) => `${name}=${plainSource(reference)}`;

/** A read that the engine leaves to the shell, as it would not `${NAME}`. */
const shellRead = (name: string, following: string | undefined): string =>
  /[\w{$\\]/.test(following ?? "") ? `\${${name}-}` : `$${name}`;

/** Unquotes a heredoc's delimiter, if the shell would then find nothing to expand in the rest of its body. */
export function unquotedDelimiter(text: string, heredoc: Heredoc): TextEdit[] | undefined {
  if (!heredoc.quoted) return [];
  const delimiter = heredoc.parent?.kind === "redirection" ? heredoc.parent.target : undefined;
  if (!delimiter?.value || !/^\w+$/.test(delimiter.value) || /[$`\\]/.test(sliceOf(text, heredoc))) return undefined;
  return [put(delimiter, delimiter.value)];
}

function viaShellVariable(text: string, name: string, found: ShellReference): TextEdit[] | undefined {
  const { reference, heredoc } = found;
  const delimiter = heredoc && unquotedDelimiter(text, heredoc);
  if (!delimiter) return undefined;
  const statement = ancestorsOf(heredoc).at(-2);
  const start = statement && startsLine(text, statement.start) ? statement.start : 0;
  const indentation = text.slice(lineStartAt(text, start), start);
  return [
    putAt(start, `${assignment(name, reference)}\n${indentation}`),
    ...delimiter,
    put(reference, shellRead(name, text[reference.end])),
  ];
}

/** An expression that gives an environment variable. */
export function environmentRead(script: Script, name: string, quote: string): string {
  if (script.language === "javascript") return `process.env.${name}`;
  const hasOs = /^import (?:\w+, *)*os\b(?! as)/m.test(script.masked);
  return `${hasOs ? "os" : `__import__(${quote}os${quote})`}.environ[${quote}${name}${quote}]`;
}

/** How a program reads a variable in place of a gap, as changes to the program's own text. */
function readInProgram(program: InnerProgram, gap: Span, name: string, quote: string): TextEdit[] | undefined {
  if (program.language === "shell") {
    const context = contextAt(shellOf(program), gap);
    if (context?.quotes?.kind === "single-quoted" && context.hugged) return [put(context.quotes, `"$${name}"`)];
    if (!context?.expands) return undefined;
    const read = (context.quotes ?? context.heredoc) ? shellRead(name, program.text.text[gap.end]) : `"$${name}"`;
    return [put(gap, read)];
  }
  const script = scriptOf(program, program.language);
  const read = put(gap, environmentRead(script, name, quote));
  const place = placeAt(script, gap);
  if (place?.kind !== "string") return place?.kind === "code" ? [read] : undefined;
  const opened = outOfLiteral(script, place.literal, gap);
  return opened && [...opened, read];
}

function viaEnvironment(body: ToolBody, name: string, found: ShellReference, program: InnerProgram) {
  const { reference, quotes, heredoc } = found;
  const gap = program.gaps.find(({ template }) => template === reference);
  const holder = quotes ?? heredoc;
  const inner = gap && readInProgram(program, gap, name, quotes?.kind === "double-quoted" ? "'" : '"');
  if (!inner || !holder || program.invocation.wrappers.includes("sudo")) return undefined;

  const special = quotes?.kind === "double-quoted" ? /["$`\\]/g : found.expands ? /[$`\\]/g : undefined;
  const changes = [putAt(program.command.start, `${assignment(name, reference)} `)];
  for (const change of inner) {
    const site = program.text.site(change);
    const [start, end] = [body.text.offsetAt(site.start), body.text.offsetAt(site.end)];
    if (start === undefined || end === undefined || start < holder.start || end > holder.end) return undefined;
    if (quotes?.kind === "single-quoted" && change.text.includes("'")) return undefined;
    changes.push({ start, end, text: special ? change.text.replace(special, "\\$&") : change.text });
  }
  return changes;
}

/** None if the reference stands neither in a heredoc nor in an inline program. */
export function moveToVariable(body: ToolBody, found: ShellReference): Suggestion[] {
  if (found.afterBackslash) return [];
  const name = variableFor(body, found.reference);
  const program = programAround(shellOf(body.text), found);
  if (!program) {
    const effect = "The heredoc gets the value itself, with no quotes around it.";
    return bodySuggestion(body, `Pass it in $${name}`, effect, viaShellVariable(body.text.text, name, found));
  }
  return bodySuggestion(
    body,
    `Pass it in the environment, as ${name}`,
    "The program gets the value as a string, and no longer as part of its own text.",
    viaEnvironment(body, name, found, program),
  );
}

import { engineShellOf } from "../../dry-run/body-rendering";
import { contextAt } from "../../embedded/shell/context";
import { type Shell, shellOf } from "../../embedded/shell/shell";
import { ancestorsOf, type ShellNode, textOf, type Word } from "../../embedded/shell/tree";
import { lastWriteBefore } from "../../embedded/shell/variables";
import type { Body } from "../../model/bodies";
import { bodyScope, typeNamedBy } from "../../model/resolve";
import { textOrJson } from "../../model/values/format";
import { renderBody } from "../../render/body";
import { readScript } from "../../shell/read-script";
import type { ShellWord } from "../../shell/types";
import { propertyOf } from "../../syntax/properties";
import { scanBracedForms } from "../../syntax/strings/braced-forms";
import { type Reference, scanTemplate } from "../../syntax/strings/template";
import { applyEdits, type TextEdit } from "../../text/edits";
import { MappedTextBuilder } from "../../text/mapped-text";
import { lastAtMost } from "../../text/search";
import { contains, overlaps, sliceOf, type Span } from "../../text/span";
import { usesOfWord } from "../uses/shell-uses";
import { HANDWRITTEN_JSON } from "../uses/use";
import { cannotFollow, differsWith, type Doubt, doubtAboutUses } from "./doubt";
import { alwaysFails } from "./failing-bodies";
import type { Trial, Trials } from "./trials";

// Reads one word as the shell would, before and after a fix, with each value that it may hold.

const NO_VALUE: Trial = { origin: "the same values", isWritten: false };

/** A word, or the stretch of a long one around a change, and the command in which it is tried. */
interface Probe {
  readonly span: Span;
  readonly opening: string;
  readonly closing: string;
}

function probeFor(word: Word, changed: Span, text: string): Probe {
  const inside = (node: Span) => node.start < changed.start && changed.end < node.end;
  const quotes = word.parts[lastAtMost(word.parts, changed.start, ({ start }) => start)];
  const holder =
    word.parent?.kind === "heredoc" ? word : quotes?.kind === "double-quoted" && inside(quotes) ? quotes : undefined;
  if (!holder) {
    const isValue = word.parent?.kind === "assignment" && word.parent.value === word;
    return {
      span: word,
      opening: isValue ? "v=" : text.startsWith("((", word.start) ? "p $" : "p ",
      closing: isValue ? " p" : "",
    };
  }
  const { parts } = holder;
  const first = parts[lastAtMost(parts, changed.start, ({ start }) => start)] ?? holder;
  const last =
    parts[Math.min(lastAtMost(parts, changed.end - 1, ({ start }) => start) + 1, parts.length - 1)] ?? holder;
  const span = { start: first.start, end: last.end };
  if (word.parent?.kind !== "heredoc") return { span, opening: 'p "', closing: '"' };
  return { span, opening: word.parent.quoted ? "p <<'__END__'\n" : "p <<__END__\n", closing: "\n__END__\n" };
}

/** What the commands in a probe are given. The probe's own command is the last. Undefined if it does not parse. */
function delivered(
  body: Body,
  probe: string,
  env: ReadonlyMap<string, string>,
  trial: Trial,
  type?: string,
): ShellWord[][] | undefined {
  const source = new MappedTextBuilder(body.text).replace(0, 0, probe).build();
  const { text, data } =
    body.field === "post_create"
      ? { text: source, data: [] }
      : renderBody(source, {
          form: body.field === "script" ? body.language : "command",
          lookup: () => ({ value: trial.value, from: "given", type }),
          environment: body.expandsEnvironment ? new Map() : undefined,
        });
  const world = { env: new Map([...env, ...data]), commands: new Map([["*", { stdout: "output", status: 0 }]]) };
  const { commands } = readScript(text.text, engineShellOf(body) ?? "bash", world);
  if (commands.length === 0) return undefined;
  return commands.map(({ argv, assignments, redirections }) =>
    [
      ...assignments.map(({ value }) => value),
      ...argv.slice(1),
      ...redirections.map(({ heredoc, target }) => heredoc ?? target),
    ].map(withoutBraces),
  );
}

/** A word that is not known is given by its source, in which `${PWD}` and `$PWD` are the same. */
const withoutBraces = (word: ShellWord): ShellWord =>
  typeof word !== "string" && "unknown" in word ? { unknown: word.unknown.replace(/\$\{(\w+)\}/g, "$$$1") } : word;

/** The engine's environment has these on any host. */
const ENGINE_HAS = /^(?:HOME|PATH|USER|LOGNAME|SHELL|LANG|TERM|TMPDIR)$/;

/** A `${NAME}` that today gives the engine's value, where the shell's own has moved away from that. */
function doubtAboutForm(shell: Shell, name: string, node: ShellNode): Doubt | undefined {
  const repeats = ancestorsOf(node).some(({ kind }) => kind === "for" || kind === "while" || kind === "function");
  const hasMoved =
    name === "PWD"
      ? shell.commands.some(({ name, end }) => (name === "cd" || name === "pushd") && (repeats || end <= node.start))
      : ENGINE_HAS.test(name) && lastWriteBefore(shell, name, node) !== undefined;
  const detail = `It now gives the engine's ${name}, which this body may want, as it has changed its own.`;
  return hasMoved ? { reason: "value-differs", detail } : undefined;
}

/** Quotes here decide between a pattern and plain text, or the text is read twice, which a probe does not show. */
function isReadSpecially(node: ShellNode, word: Word): boolean {
  const holders = ancestorsOf(node);
  const isNested = holders
    .slice(0, holders.indexOf(word))
    .some(({ kind }) => kind === "parameter" || kind === "arithmetic");
  const { parent } = word;
  const isPattern =
    parent?.kind === "case-arm" ||
    (parent?.kind === "command" &&
      parent.name === "[[" &&
      /=/.test(parent.words[parent.words.indexOf(word) - 1]?.value ?? ""));
  return isNested || isPattern || holders.some((holder) => holder.kind === "substitution" && holder.opener === "`");
}

const withoutQuotes = (words: readonly ShellWord[][]) => JSON.stringify(words).replace(/\\\\|\\"|'/g, "");

const shapeOf = (words: readonly ShellWord[][] | undefined) =>
  words?.map((list) => list.map((word) => typeof word)).join(";");

/** Today's word is the new one with stray quotes, or the value never arrives in it. */
function isRepair(before: ShellWord[][], after: ShellWord[][] | undefined, { value }: Trial): boolean {
  if (!after || shapeOf(before) !== shapeOf(after)) return false;
  // Between its quotes, such a value was neither empty nor an option.
  if (value !== undefined && /^(?:-|$)/.test(textOrJson(value))) return false;
  return JSON.stringify(before).includes("__ITERION_DATA_") || withoutQuotes(before) === withoutQuotes(after);
}

function doubtAboutWord(
  trials: Trials,
  body: Body,
  word: Word,
  changes: readonly TextEdit[],
  changed: Span,
): Doubt | undefined {
  const shell = shellOf(body.text);
  const { text } = body.text;
  const { span, opening, closing } = probeFor(word, changed, text);
  const moved = changes.map((change) => ({
    ...change,
    start: change.start - span.start,
    end: change.end - span.start,
  }));
  const [before, after] = [sliceOf(text, span), applyEdits(sliceOf(text, span), moved)];
  const local = { start: changed.start - span.start, end: changed.end - span.start };
  const reference = [...scanTemplate(before)].find(
    (part): part is Reference => part.kind === "reference" && overlaps(part, local),
  );
  const form = reference ? undefined : [...scanBracedForms(before)].find((part) => contains(part, local));
  const node = contextAt(shell, changed)?.node ?? word;
  const formDoubt = form && doubtAboutForm(shell, form.name, node);
  const isOnlyLogged = () => !propertyOf(body.node, "output") && !doubtAboutUses(usesOfWord(shell, word), ["printed"]);
  if (formDoubt && !isOnlyLogged()) return formDoubt;

  const scope = body.field === "post_create" ? undefined : bodyScope(body);
  const values =
    reference && scope
      ? trials.of(scope, reference).filter(({ value }) => value !== undefined)
      : [{ ...NO_VALUE, value: "sample" }];
  const type = reference && scope && typeNamedBy(trials.unit, scope, reference);
  const outcomes = values.flatMap((trial) => {
    const names = `HOME ${before} ${after} ${textOrJson(trial.value ?? "")}`.match(/[A-Za-z_]\w*/g) ?? [];
    const env = new Map(names.map((name) => [name, `${name}_value`]));
    const [old, now] = [before, after].map((source) => delivered(body, opening + source + closing, env, trial, type));
    return old ? [{ trial, old, now }] : [];
  });
  if (outcomes.length === 0) return cannotFollow("a word that cannot be read");
  if (reference && isReadSpecially(node, word)) {
    const special = values.find(({ value }) => !/^[\w/-]+$/.test(textOrJson(value ?? "")));
    if (special) return differsWith(special);
  }
  const differing = outcomes.filter(({ old, now }) => JSON.stringify(old) !== JSON.stringify(now));
  const [first] = differing;
  if (!first) return undefined;

  if (reference) {
    const broken = differing.find(({ old, now, trial }) => !isRepair(old, now, trial));
    // Where an ordinary value arrives well, one that does not was written with that in mind.
    const isAlways = differing.some(({ trial }) => !trial.isWritten) || differing.length === outcomes.length;
    if (broken || !isAlways) return differsWith((broken ?? first).trial);
    return doubtAboutUses(usesOfWord(shell, word), ["printed", "data", "emptiness"]);
  }
  if (form && form.fallback === undefined) return differsWith(NO_VALUE);
  if (form && alwaysFails(body, form.name)) return undefined;
  return doubtAboutUses(usesOfWord(shell, word), form ? ["printed"] : ["printed", "data"]);
}

/** Several words lose the backslash of `\"`, so that the quotes are no longer part of their text. */
function doubtAboutQuotes(shell: Shell, words: ReadonlySet<Word>, changes: readonly TextEdit[]): Doubt | undefined {
  const edited = new MappedTextBuilder(shell.text).replace(0, 0, applyEdits(shell.text.text, changes)).build();
  const outlineOf = ({ nodes }: Shell) =>
    nodes.filter(({ kind }) => kind === "command" || kind === "redirection").length;
  if (outlineOf(shellOf(edited)) !== outlineOf(shell)) return differsWith(NO_VALUE);
  const takesBareValue = (word: Word) => {
    const printed = textOf(word, "%s").replaceAll("\\", "");
    return HANDWRITTEN_JSON.test(printed) && /[:,[]\s*(?:%s|$)/.test(printed);
  };
  const printsJson = shell.commands.some(({ words }) => words.some(takesBareValue));
  const uses = [...words].flatMap((word) => {
    const command = word.parent?.kind === "command" ? word.parent : undefined;
    const isLiteral = word.parts.every(({ kind }) => kind === "single-quoted");
    // printf reads \" in its format as a quote, and the others do not parse with it.
    if (isLiteral && command?.name === "printf" && command.words[1] === word) return [];
    if (isLiteral && /^(?:jq|awk|python3?|node)$/.test(command?.name ?? "")) return [];
    return usesOfWord(shell, word).map((found) =>
      found.kind === "printed" && printsJson ? ({ kind: "parsed", by: "hand-written JSON" } as const) : found,
    );
  });
  return doubtAboutUses(uses, ["printed", "data"]);
}

export function doubtAboutShell(trials: Trials, body: Body, changes: readonly TextEdit[]): Doubt | undefined {
  const shell = shellOf(body.text);
  const changed = {
    start: Math.min(...changes.map(({ start }) => start)),
    end: Math.max(...changes.map(({ end }) => end)),
  };
  if (changes.every((change) => body.text.text.startsWith('\\"', change.start) && change.end === change.start + 1)) {
    return doubtAboutQuotes(shell, new Set(changes.flatMap((change) => contextAt(shell, change)?.word ?? [])), changes);
  }
  const word = contextAt(shell, changed)?.word;
  if (!word || !contains(word, changed)) return cannotFollow("more than one word");
  return doubtAboutWord(trials, body, word, changes, changed);
}

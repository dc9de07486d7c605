import { type HereDoc, parse, type SyntaxNode, type Word, type WordPart } from "unbash";
import { query } from "../../incremental/query";
import { getOrAdd } from "../../text/collections";
import type { Positioned } from "../tree";
import { evaluate } from "./arithmetic";
import { type Atom, atomsOf } from "./atoms";
import { expandBraces } from "./braces";
import { unescape } from "./escapes";
import { type Field, fieldsOf, patternOf, type Segment, textOf } from "./fields";
import type { Machine } from "./machine";
import { expandParameter } from "./parameters";
import { substituteCommand, substituteProcess } from "./subshells";
import { isEmpty, SOLID, toBytes, UNKNOWN } from "./values";
import { valueOf } from "./variables";

/** Where a word stands. */
export interface Setting {
  /** Inside double quotes or a heredoc. */
  readonly quoted?: boolean;
  /** The result is split into fields. */
  readonly splits?: boolean;
  /** The default in `${x:-a b}`, whose own text is split too. */
  readonly operand?: boolean;
  /** The value of an assignment, where a `~` also counts after a colon. */
  readonly assigned?: boolean;
}

/** All the expansions of a command's word. */
export function expandToFields(m: Machine, word: Word | readonly Atom[]): Field[] {
  const atoms = "type" in word ? atomsOf(word) : word;
  const alternatives = m.state.option("braceexpand") === false ? undefined : expandBraces(atoms, m.budget);
  // bash expands `~` in any word that looks like an assignment.
  const sides = m.bash && !alternatives && sidesOfAssignment(atoms);
  if (sides) {
    const name = expandAtoms(m, sides.name, { splits: true });
    return fieldsOf(m, [...name, ...expandAtoms(m, sides.value, { splits: true, assigned: true })]);
  }
  return (alternatives ?? [atoms]).flatMap((each) => fieldsOf(m, expandAtoms(m, each, { splits: true })));
}

/** Splits `name=value` or `name[subscript]=value` after the `=`. */
function sidesOfAssignment(atoms: readonly Atom[]): { name: Atom[]; value: Atom[] } | undefined {
  const opening = typeof atoms[0] === "string" ? /^[A-Za-z_]\w*(?:\+?=|\[)/.exec(atoms[0])?.[0] : undefined;
  if (opening === undefined) return undefined;
  const upToValue = opening.endsWith("[") ? /^[^\]]*\]\+?=/ : /^[^=]*=/;
  const at = atoms.findIndex((atom) => typeof atom === "string" && upToValue.test(atom));
  const middle = atoms[at];
  if (typeof middle !== "string") return undefined;
  const cut = upToValue.exec(middle)?.[0].length;
  return { name: [...atoms.slice(0, at), middle.slice(0, cut)], value: [middle.slice(cut), ...atoms.slice(at + 1)] };
}

export const expandToText = (m: Machine, word: Word, setting: Setting = {}): string =>
  textOf(expandWord(m, word, setting));

export const expandToPattern = (m: Machine, word: Word): string => patternOf(expandWord(m, word, {}));

export function expandWord(m: Machine, word: Word, setting: Setting): Segment[] {
  if (!setting.quoted) return expandAtoms(m, atomsOf(word), setting);
  return word.parts ? expandQuoted(m, word.parts, setting) : [quoted(toBytes(word.value))];
}

const quoted = (text: string): Segment => ({ kind: "quoted", text });

export function expandAtoms(m: Machine, atoms: readonly Atom[], setting: Setting): Segment[] {
  const segments = atoms.flatMap((atom, index) =>
    typeof atom === "string"
      ? expandLiteral(m, atom, setting, index === 0, index === atoms.length - 1)
      : expandPart(m, atom, setting),
  );
  const afterArguments = !m.bash && setting.splits && atoms.slice(0, -1).some(isQuotedArguments);
  return paidFor(m, afterArguments ? segments.map(blurBlanks) : segments);
}

const isQuotedArguments = (atom: Atom): boolean => typeof atom === "object" && /^".*\$\{?@/s.test(atom.text);

/** After `"$@"` in the same word, dash splits at each blank as if it were a comma. */
const blurBlanks = (segment: Segment): Segment =>
  segment.kind === "expanded" && /\s/.test(segment.text) ? { ...segment, text: UNKNOWN } : segment;

function paidFor(m: Machine, segments: Segment[]): Segment[] {
  m.budget.bytes(segments.reduce((length, { text }) => length + text.length + 16, 0));
  return segments;
}

function expandLiteral(m: Machine, text: string, setting: Setting, first: boolean, last: boolean): Segment[] {
  const kind = setting.operand ? "expanded" : "literal";
  if (!/[\\~]/.test(text)) return [{ kind, text: toBytes(text) }];
  const segments: Segment[] = [];
  let tildeCounts = first;
  for (const { 0: token, index } of text.matchAll(/\\.|~[\w.+-]*|[^\\~]+|\\/gsu)) {
    const next = text[index + token.length];
    const endsPrefix = next === undefined ? last : next === "/" || (next === ":" && (setting.assigned || m.bash));
    const home = token.startsWith("~") && tildeCounts && endsPrefix ? homeOf(m, token) : undefined;
    if (home !== undefined) segments.push({ kind: home === "" && !m.bash ? kind : "quoted", text: home });
    else if (!token.startsWith("\\")) segments.push({ kind, text: toBytes(token) });
    else if (token !== "\\\n") segments.push(quoted(toBytes(token.slice(1) || token)));
    tildeCounts = setting.assigned === true && token.endsWith(":") && !token.startsWith("\\");
  }
  return segments;
}

function homeOf(m: Machine, prefix: string): string | undefined {
  const home = prefix === "~" ? valueOf(m, "HOME") : UNKNOWN;
  // Without HOME, bash asks the user database.
  return home === undefined && !m.bash ? undefined : m.labels.mark(home ?? UNKNOWN, () => prefix);
}

function expandQuoted(m: Machine, parts: readonly WordPart[], setting: Setting): Segment[] {
  const inner = { ...setting, quoted: true };
  const segments = parts.flatMap((part) => expandPart(m, part, inner));
  const vanishes = segments.some(({ kind }) => kind === "none") && (m.bash || parts.length === 1);
  const text = textOf(segments);
  if (vanishes && isEmpty(text) !== false) {
    // Beside an empty list, bash keeps or drops an empty word according to what else is in the quotes.
    const plain = parts.length === 1 || parts.every((part) => /^\$(?:[\w@]+|\{[\w@[\]]+\})$/.test(part.text));
    const lists = parts.filter((part) => part.text.includes("@")).length;
    return text === "" && plain && lists <= 1 ? [] : [{ kind: "more", text: UNKNOWN }];
  }
  return segments.every(({ kind }) => kind === "none") ? [quoted("")] : paidFor(m, segments);
}

function expandPart(m: Machine, part: WordPart, setting: Setting): Segment[] {
  const result = (text: string): Segment[] => {
    m.budget.bytes(text.length);
    return [{ kind: setting.quoted ? "quoted" : "expanded", text: m.label(text, part) }];
  };
  switch (part.type) {
    case "Literal":
      // In quotes within a quoted default, bash drops any backslash, and dash only the usual ones.
      return [
        quoted(
          toBytes(m.bash ? part.value : withoutEscapes(part.text, setting.operand ? /\\[$`"\\\n}]/g : /\\[$`"\\\n]/g)),
        ),
      ];
    case "SingleQuoted":
      if (!setting.quoted) return [quoted(toBytes(part.value))];
      // The parser sees quotes in the default of a heredoc's `${x:-'a'}`, where they are only text.
      return result(/[$`\\"]/.test(part.text) ? UNKNOWN : toBytes(part.text));
    case "AnsiCQuoted":
      return [quoted(unescape(toBytes(part.text.slice(2, -1)), "ansi-c", m).text.split("\0", 1)[0] ?? "")];
    case "DoubleQuoted":
    case "LocaleString":
      return expandQuoted(m, part.parts, setting);
    case "SimpleExpansion":
    case "ParameterExpansion":
      return m.budget.nested(() => expandParameter(m, part, setting));
    case "CommandExpansion": {
      const output = substituteCommand(m, part);
      const losesBackslashes = m.bash && setting.operand && setting.quoted && /^`.*\\/s.test(part.text);
      return result(losesBackslashes ? UNKNOWN : output);
    }
    case "ArithmeticExpansion": {
      const [open, close] = part.text.startsWith("$[") ? [2, 1] : [3, 2];
      const text = arithmeticText(m, part, { pos: part.pos + open, end: part.end - close });
      return result(String(evaluate(m, text) ?? SOLID));
    }
    case "ProcessSubstitution":
      substituteProcess(m, part);
      return [quoted(m.label(SOLID, part))];
    default:
      return [quoted(toBytes(part.text))];
  }
}

const withoutEscapes = (text: string, escapes: RegExp): string =>
  text.replace(escapes, (escape) => (escape === "\\\n" ? "" : escape.slice(1)));

const HEREDOC_START = ":<<\u0001\n";
const expressionParts = query<SyntaxNode, Map<string, readonly WordPart[]>>(() => new Map());

/** An arithmetic expression after its `$` expansions. The parser leaves them as text, so it reads that as a heredoc. */
export function arithmeticText(m: Machine, owner: SyntaxNode, { pos, end }: Positioned): string {
  const outer = m.context.source;
  const written = outer.text.slice(pos, end);
  const unquoted = (text: string) => toBytes(m.bash ? text.replaceAll('"', "") : text);
  if (!/[$`\\]/.test(written)) return unquoted(written);
  const text = HEREDOC_START + written;
  const parts = getOrAdd(expressionParts(owner), written, () => {
    m.budget.scan(text.length * 4);
    const command = parse(text).commands[0]?.command;
    const heredoc = command?.type === "Command" ? command.redirects[0] : undefined;
    return (heredoc?.type === "HereDoc" && heredoc.body.parts) || [];
  });
  if (parts.length === 0) return unquoted(written.replaceAll("\\\n", ""));
  const shift = pos - HEREDOC_START.length;
  const shifted = (node: Positioned) => ({ pos: node.pos + shift, end: node.end + shift });
  const source = {
    text,
    place: (node: Positioned) => outer.place(shifted(node)),
    written: (node: Positioned) => outer.written(shifted(node)),
  };
  const expand = (part: WordPart) =>
    part.type === "Literal" ? unquoted(part.value) : textOf(expandPart(m, part, { quoted: true }));
  return m.budget.nested(() => m.within({ source }, () => parts.map(expand).join("")));
}

/** The text that a command reads from a heredoc. */
export function expandHeredoc(m: Machine, { body, delimiter, operator }: HereDoc): string {
  const literal = (text: string, atLineStart: boolean) => {
    const joined = delimiter?.quoted ? text : withoutEscapes(text, /\\[$`\\\n]/g);
    return toBytes(operator === "<<-" ? joined.replace(atLineStart ? /(?<=^|\n)\t+/g : /(?<=\n)\t+/g, "") : joined);
  };
  const pieces = body.parts?.map((part, index) =>
    part.type === "Literal" ? literal(part.text, index === 0) : textOf(expandPart(m, part, { quoted: true })),
  );
  const text = pieces?.join("") ?? literal(body.text, true);
  m.budget.bytes(text.length);
  return m.bash && body.text !== "" && !body.text.endsWith("\n") ? `${text}\n` : text;
}

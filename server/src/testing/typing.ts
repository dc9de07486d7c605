import fc from "fast-check";
import type { Snapshot } from "../analysis/snapshot";
import { proposalFor } from "../fixes/offers";

/** A change to a text. */
export type Change = (text: string) => string;

const TYPED = [
  ...["", "\n", "\r\n", "  ", "😀", "é", '"', "'", "`", "|", "#", ":", "{{", "}}", "${X}", "{{!input.x}}"],
  ...[" -> ", "tool z:\n", "dsl: 2\n"],
];

const keystroke = fc
  .tuple(fc.nat(), fc.constantFrom(0, 0, 1, 3, 40), fc.constantFrom(...TYPED))
  .map(([at, removed, typed]): Change => (text) => {
    const characters = [...text];
    return characters.toSpliced(at % (characters.length + 1), removed, typed).join("");
  });

/** Puts a copy of one match in place of another, before it, or nothing in its place. The bot then mostly still parses. */
const moving = (pattern: RegExp) =>
  fc
    .tuple(fc.nat(), fc.nat(), fc.constantFrom("replace", "insert", "delete"))
    .map(([to, from, how]): Change => (text) => {
      const matches = [...text.matchAll(pattern)];
      const [target, source] = [matches[to % matches.length], matches[from % matches.length]];
      if (!target || !source) return text;
      const end = target.index + (how === "insert" ? 0 : target[0].length);
      return text.slice(0, target.index) + (how === "delete" ? "" : source[0]) + text.slice(end);
    });

export const randomChange: fc.Arbitrary<Change> = fc.oneof(
  keystroke,
  moving(/\w+/g),
  moving(/(?<=^(?: +\w+: |\w+ ))\w+/gm),
  moving(/\w+(?= ->)|(?<=-> |when |outputs\.|vars\.|input\.)\w+/g),
  moving(/\{\{[^{}]*\}\}/g),
  moving(/^ +\w+:.*\n/gm),
  moving(/^ +\w+ ->.*\n/gm),
  moving(/^\w.*\n(?: .*\n|\n)*/gm),
);

/** All that a user can see of a bot's findings, remedies included, as plain data. */
export const seenIn = (snapshot: Snapshot, main: string): unknown[] =>
  snapshot
    .filesReportedWith(main)
    .flatMap((path) => snapshot.diagnostics(path))
    .map((diagnostic) => {
      const { code, engine, severity, message, note, location, related } = diagnostic;
      const { fixes, refusal } = proposalFor(snapshot, diagnostic);
      const remedies = fixes.map(({ fix, edits }) => [fix.title, [...edits]]);
      return { code, engine, severity, message, note, location, related, remedies, refusal };
    });

import { expect } from "vitest";
import type { Diagnostic } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import { isSafe, type Offer, offersFor } from "../fixes/offers";
import { LineIndex } from "../text/line-index";
import type { Span } from "../text/span";
import { filesOf, type Fixture, MAIN, withWorkflow, workspaceOf } from "./bots";
import { readMarkers } from "./markers";

/** A code, a family such as `facade/`, or a pattern. An engine code also picks a rule's finding that takes it in. */
export type Selector = string | RegExp;

const codesOf = ({ code, engine }: Diagnostic) => [code, ...engine.map((verdict) => verdict.code)];

const selects = (selector: Selector) => (code: string) =>
  typeof selector === "string" ? code.startsWith(selector) : selector.test(code);

/** A lone text with no workflow gets one. */
function load(fixture: Fixture) {
  const written = filesOf(typeof fixture === "string" ? withWorkflow(fixture) : fixture);
  const marked = new Map([...written].map(([path, text]) => [path, readMarkers(text)]));
  const snapshot = workspaceOf(new Map([...marked].map(([path, { text }]) => [path, text]))).snapshot();
  return { marked, snapshot };
}

const selected = (snapshot: Snapshot, paths: Iterable<string>, selector: Selector) =>
  [...paths].flatMap((path) => snapshot.diagnostics(path)).filter((found) => codesOf(found).some(selects(selector)));

export function diagnosticsOf(selector: Selector, fixture: Fixture): Diagnostic[] {
  const { marked, snapshot } = load(fixture);
  return selected(snapshot, marked.keys(), selector);
}

function describe(path: string, text: string, { start, end }: Span, code: string): string {
  const { line, character } = new LineIndex(text).positionAt(start);
  return `${path}:${line + 1}:${character + 1} ${code} «${text.slice(start, end).split(/\r?\n/)[0]}»`;
}

/**
 * The selected diagnostics are exactly those marked, as in `//   ^^^ family/name`, and stay so with CRLF line ends.
 * A range over several lines is marked by its first. A syntax error that is not selected fails the test.
 */
export function check(selector: Selector, fixture: Fixture): void {
  const { marked } = load(fixture);
  const wanted = [...marked].flatMap(([path, { text, marks }]) =>
    marks.map((mark) => describe(path, text, mark, mark.label)),
  );
  for (const ending of ["\n", "\r\n"]) {
    const files = new Map([...marked].map(([path, { text }]) => [path, text.replace(/\r?\n/g, ending)]));
    const snapshot = workspaceOf(files).snapshot();
    const found = [...files].flatMap(([path, text]) =>
      snapshot.diagnostics(path).flatMap((diagnostic) => {
        const code = codesOf(diagnostic).find(selects(selector)) ?? /^E00[1-5]/.exec(diagnostic.code)?.[0];
        return code ? [describe(path, text, diagnostic.location, code)] : [];
      }),
    );
    expect(found.sort()).toEqual(wanted.toSorted());
  }
}

/** The proven fixes and the refusal for the first selected diagnostic. */
export function offerOf(selector: Selector, fixture: Fixture): Offer & { snapshot: Snapshot } {
  const { marked, snapshot } = load(fixture);
  const [offer] = offersFor(snapshot, selected(snapshot, marked.keys(), selector).slice(0, 1));
  if (!offer) throw new Error(`The fixture has no ${selector}.`);
  return { ...offer, snapshot };
}

/** The safe fix, or with a title the fix that has it, turns one fixture into the other. */
export function checkFix(selector: Selector, before: Fixture, after: Fixture, title?: RegExp): void {
  const { fixes, refusal, snapshot } = offerOf(selector, before);
  const chosen = fixes.find((candidate) => (title ? title.test(candidate.fix.title) : isSafe(candidate)));
  if (!chosen) throw new Error(`No such fix. ${refusal?.detail ?? ""} Offered: ${fixes.map(({ fix }) => fix.title)}`);
  const fork = snapshot.fork(chosen.edits);
  const wanted = typeof after === "string" ? new Map([[MAIN, withWorkflow(after)]]) : filesOf(after);
  for (const [path, text] of wanted) expect(fork.text(path)).toBe(text);
}

export function checkRefusal(selector: Selector, fixture: Fixture, reason: string): void {
  const { fixes, refusal } = offerOf(selector, fixture);
  expect({ reason: refusal?.reason, safe: fixes.filter(isSafe).length }).toEqual({ reason, safe: 0 });
}

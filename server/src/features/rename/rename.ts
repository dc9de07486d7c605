import type { Snapshot } from "../../analysis/snapshot";
import { renamedInTests } from "../../bot-tests/editing";
import { promptsOf } from "../../model/prompts";
import { getOrAdd } from "../../text/collections";
import type { FileEdits, TextEdit } from "../../text/edits";
import { type Refusal, refuse } from "../../text/remedy";
import type { Location } from "../../text/site";
import { listOf } from "../../text/words";
import { foundAt, oncePerPlace } from "../symbols/related-bots";
import { problemWithName } from "./new-name";
import { hasWord, obstacleTo } from "./obstacles";
import { disprove } from "./proof";
import { type Subject, subjectOf } from "./subject";

export interface Cursor {
  readonly path: string;
  readonly offset: number;
  /** Where to look for bots that run this one as a subbot. */
  readonly folders: readonly string[];
}

export interface Renaming {
  readonly kind: "renaming";
  readonly edits: FileEdits;
  /** What is left for the author to look at. */
  readonly note?: string;
}

function renamable(snapshot: Snapshot, { path, offset, folders }: Cursor): Subject | Refusal {
  const [first, ...others] = foundAt(snapshot, path, offset);
  if (!first) return refuse("no-symbol", "There is no name here that the bot declares.");
  const subject = subjectOf(snapshot, [first, ...others], folders);
  return obstacleTo(subject) ?? subject;
}

/** The name under the cursor, if it can be renamed at all. */
export function prepareRename(snapshot: Snapshot, cursor: Cursor): (Location & { readonly name: string }) | Refusal {
  const subject = renamable(snapshot, cursor);
  return "reason" in subject ? subject : { ...subject.start.location, name: subject.name };
}

/** Prose is never edited, though it may tell a model which field to fill in. */
function proseNote({ name, payloads }: Subject): string | undefined {
  const nodes = payloads.flatMap(({ unit, node, side }) =>
    [...unit.nodes.values()]
      .filter((copy) => side === "output" && copy.declaration === node)
      .filter((copy) =>
        promptsOf(unit, copy).some(({ pieces }) =>
          pieces.some(({ text }) => hasWord(text.replace(/\{\{[^{}]*\}\}/g, " "), name)),
        ),
      ),
  );
  const names = [...new Set(nodes.map((node) => node.name))];
  return names.length > 0 ? `The prompts of ${listOf(names)} still say "${name}" in their own words.` : undefined;
}

export function rename(snapshot: Snapshot, cursor: Cursor, name: string): Renaming | Refusal {
  const subject = renamable(snapshot, cursor);
  if ("reason" in subject) return subject;
  const edits = new Map<string, TextEdit[]>();
  if (name === subject.name) return { kind: "renaming", edits };
  const problem = problemWithName(subject, name);
  if (problem) return problem;
  for (const { location } of oncePerPlace(subject.occurrences)) {
    getOrAdd(edits, location.path, () => []).push({ start: location.start, end: location.end, text: name });
  }
  const refusal = disprove(subject, name, snapshot, snapshot.fork(edits));
  if (refusal) return refusal;
  const units = new Set(subject.occurrences.map(({ unit }) => unit));
  const inTests = [...units].flatMap((unit) => renamedInTests(snapshot, unit, edits, subject.name));
  return { kind: "renaming", edits: new Map([...edits, ...inTests]), note: proseNote(subject) };
}

import type { Snapshot } from "../../analysis/snapshot";
import { spanAt } from "../../embedded/code";
import { scriptOf } from "../../embedded/script/script";
import { shellOf } from "../../embedded/shell/shell";
import { type ToolBody, toolBodiesOf } from "../../model/bodies";
import { bodyScope, typeNamedBy } from "../../model/resolve";
import type { Unit } from "../../model/unit";
import { referencesOf } from "../../syntax/strings/template";
import { sliceOf, type Span } from "../../text/span";
import { bracedAnswersOf } from "../hover/braced";
import { quotingInBody } from "../hover/quoting";
import { typeOfPath } from "../hover/references";
import { nodesWrittenIn } from "../written-nodes";

export interface Hint {
  /** The end of the text that it is about. */
  readonly offset: number;
  readonly label: string;
  /** In Markdown. */
  readonly tooltip: string;
}

interface Note extends Span {
  readonly label: string;
  readonly sentence: string;
}

const commentsOf = ({ text, language }: ToolBody): readonly Span[] =>
  language === "python" || language === "javascript" ? scriptOf(text, language).comments : shellOf(text).comments;

/** To stay quiet, a body says each thing once, and nothing in its comments. */
function notesOn(unit: Unit, body: ToolBody): Note[] {
  const scope = bodyScope(body);
  const references = referencesOf(body.text).map((reference): Note => {
    const { label, sentence } = quotingInBody(body, reference, typeNamedBy(unit, scope, reference));
    const type = typeOfPath(unit, scope, reference);
    return { start: reference.start, end: reference.end, label: type ? `${type}, ${label}` : label, sentence };
  });
  const said = new Set<string>();
  return [...references, ...bracedAnswersOf(body)].filter((note) => {
    const statement = `${sliceOf(body.text.text, note)} ${note.label}`;
    return !spanAt(commentsOf(body), note.start) && !said.has(statement) && said.add(statement);
  });
}

/** Beside the references and `${…}` of tool bodies. Elsewhere nothing is quoted and no shell reads the text. */
export function hintsIn(snapshot: Snapshot, path: string, span: Span): Hint[] {
  const unit = snapshot.unitOf(path);
  const file = unit?.file(path);
  if (!unit || !file) return [];
  const members = new Map([...unit.nodes.values()].reverse().map((node) => [node.declaration, node]));
  return nodesWrittenIn(unit, { path, ...span })
    .flatMap((node) => toolBodiesOf(members.get(node.declaration) ?? node))
    .flatMap((body) =>
      notesOn(unit, body).map((note) => ({
        offset: file.locate(body.text.site(note)).end,
        label: note.label,
        tooltip: note.sentence,
      })),
    )
    .filter(({ offset }) => span.start <= offset && offset <= span.end)
    .sort((a, b) => a.offset - b.offset);
}

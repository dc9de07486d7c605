import { type Body, isShell, setupBodies, toolBodies } from "../model/bodies";
import type { Unit } from "../model/unit";
import { renderBody } from "../render/body";
import { type EditedText, sameShape } from "../shell/same-shape";
import { bracedFormsOf } from "../syntax/strings/braced-forms";
import { editedSpans, type FileEdits } from "../text/edits";
import type { MappedText } from "../text/mapped-text";
import { type Span, touches } from "../text/span";

// The rules read a body with tree-sitter. A fix is checked by a second parser, on the text that would run.

/** Stands for every value, since it reads as one word however it is quoted. */
const PLAIN_WORD = "value";

function rendered(body: Body): MappedText {
  if (body.field === "post_create") return body.text;
  const { text, field, language, expandsEnvironment } = body;
  const environment = new Map(bracedFormsOf(text).map(({ name }) => [name, PLAIN_WORD]));
  return renderBody(text, {
    form: field === "script" ? language : "command",
    lookup: () => ({ value: PLAIN_WORD, from: "invented" }),
    environment: expandsEnvironment ? environment : undefined,
  }).text;
}

function editedText(unit: Unit, body: Body, spansInFile: readonly Span[]): EditedText {
  const text = rendered(body);
  const { origin } = body.text;
  const inFile = unit.locate(origin);
  const offsetOf = (offset: number) => {
    // Stripped indentation gives no text, so an edit there starts at what follows it.
    for (let at = origin.start + Math.max(0, offset - inFile.start); at <= origin.end; at++) {
      const found = text.offsetAt(at);
      if (found !== undefined) return found;
    }
    return text.text.length;
  };
  const spans = spansInFile.filter((span) => touches(span, inFile));
  return { text: text.text, edited: spans.map(({ start, end }) => ({ start: offsetOf(start), end: offsetOf(end) })) };
}

/** The first shell body that the edits change outside the words that they touch and the statements that they add. */
export function reshapedBody(before: Unit, after: Unit, edits: FileEdits): Body | undefined {
  const bodiesAfter = new Map(bodiesOf(after).map((body) => [nameOfBody(body), body]));
  return bodiesOf(before).find((old) => {
    const now = bodiesAfter.get(nameOfBody(old));
    if (!now || !isShell(old) || !isShell(now) || now.text.text === old.text.text) return false;
    const inFile = edits.get(old.text.anchor.path) ?? [];
    return !sameShape(editedText(before, old, inFile), editedText(after, now, editedSpans(inFile)));
  });
}

const bodiesOf = (unit: Unit): Body[] => [...toolBodies(unit), ...setupBodies(unit)];

export const nameOfBody = ({ node, field }: Body): string => `${node?.name ?? "the workflow"}'s ${field}`;

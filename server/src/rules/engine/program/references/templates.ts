import { isWellFormed } from "../../../../model/checked-reads";
import type { Passage } from "../../../../model/passages";
import { includedText } from "../../../../model/prompts";
import { isUnreadable } from "../../../../model/sources";
import { fieldOf } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import {
  type GroupParameter,
  type Include,
  type MalformedSpan,
  NAMESPACES,
  templateOf,
  type TemplatePart,
} from "../../../../syntax/strings/template";
import { remove } from "../../../../text/edits";
import { type Remedy, safeFix } from "../../../../text/remedy";
import { excerpt, listOf, nearest } from "../../../../text/words";
import { put } from "../../../edits/body";
import type { Finding } from "../../../finding";
import { unknownName } from "../../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { rewrite } from "../expressions/rewrite";
import { loopExpressionFault } from "../graph/loop-expressions";
import { aboutOf } from "./checked-reads";

const LITERAL_BRACES = '{{"{{"}}';

/** The engine leaves the other texts that take references unread until the run. */
const isParsed = ({ place, field }: Passage) =>
  place === "other" ? field === "review_url" : place !== "expression" && place !== "vars-only";

const notableParts = (passage: Passage): readonly TemplatePart[] =>
  isParsed(passage) && !passage.edge?.syntax.broken
    ? templateOf(passage.text).filter((part) => (part.kind === "reference" ? part.raw : part.kind !== "literal-braces"))
    : [];

const escapeBraces = (passage: Passage, { start }: TemplatePart): Remedy[] =>
  rewrite(passage, `Write the braces as ${LITERAL_BRACES}`, "The braces are passed on as text.", [
    put({ start, end: start + 2 }, LITERAL_BRACES),
  ]);

/** The namespaces in which a name written alone is declared. */
function namespacesHolding(unit: Unit, { node }: Passage, name: string): string[] {
  const holds = {
    input: fieldOf(unit, node, "input", name),
    vars: unit.vars.has(name),
    outputs: unit.nodes.has(name),
    secrets: unit.secrets.has(name),
  };
  return Object.entries(holds).flatMap(([namespace, found]) => (found ? namespace : []));
}

function malformed(unit: Unit, passage: Passage, span: MalformedSpan): Finding {
  const at = passage.text.site(span);
  const source = excerpt(span.source);
  const literal = {
    note: `For two literal braces, write ${LITERAL_BRACES}.`,
    remedies: () => escapeBraces(passage, span),
  };
  const [head] = span.segments;
  if (!head) {
    const message =
      span.problem === "unclosed" ? "This {{ has no }} to close it." : `${source} has one {{ inside another.`;
    return { at, message, ...literal };
  }
  if (span.problem === "no-path") {
    const qualified = namespacesHolding(unit, passage, head.text).map((namespace) => `${namespace}.${head.text}`);
    const remedies = () => [
      ...qualified.flatMap((path) => rewrite(passage, `Change to ${path}`, `It reads ${path}.`, [put(head, path)])),
      ...literal.remedies(),
    ];
    const example = qualified[0] ?? "vars.name";
    return {
      at,
      message: `${source} is not a reference: one has a namespace and a name, as in {{${example}}}.`,
      ...literal,
      remedies,
    };
  }
  const meant = nearest(head.text, NAMESPACES);
  if (meant === undefined) {
    return { at, message: `${source} is not a reference: one starts with ${listOf(NAMESPACES, "or")}.`, ...literal };
  }
  const message = `No namespace is named ${head.text}.`;
  return unknownName({ ...literal, at: passage.text.site(head), name: head.text, known: NAMESPACES, meant, message });
}

function strayParameter(unit: Unit, passage: Passage, part: GroupParameter): Finding | undefined {
  const about = aboutOf(passage);
  const group = about?.instance?.group;
  const { text: name } = part.name;
  if (!group) {
    // A prompt that no node uses may be waiting for a group's first use.
    if (!about && (unit.groups.size > 0 || !unit.complete)) return undefined;
    return { at: passage.text.site(part), message: `${part.source} is filled in only inside a group.` };
  }
  const known = group.parameters.map(({ text }) => text);
  if (group.broken || known.includes(name)) return undefined;
  const message = `The group ${group.name.text} has no parameter ${name}.`;
  return unknownName({ at: passage.text.site(part.name), name, known, message });
}

function checkInclude(unit: Unit, passage: Passage, include: Include, report: EngineReport<"C004" | "C055">): void {
  const { text } = passage;
  if (passage.place !== "prompt") {
    report("C004", { at: text.site(include), message: "Only a prompt can include a file.", about: aboutOf(passage) });
    return;
  }
  const included = includedText(unit, text, include);
  if (!isUnreadable(included) || included.problem === "encoding") return;
  const at = text.site(include.path.text === "" ? include : include.path);
  report("C055", { at, message: `The included file "${excerpt(include.path.text)}" ${included.reason}.` });
}

function checkPart(
  unit: Unit,
  passage: Passage,
  part: TemplatePart,
  report: EngineReport<"C004" | "C055" | "C169">,
): void {
  const { text, place, node } = passage;
  if (part.kind === "include") checkInclude(unit, passage, part, report);
  else if (part.kind === "malformed") report("C004", malformed(unit, passage, part));
  else if (part.kind === "parameter") {
    const finding = strayParameter(unit, passage, part);
    if (finding) report("C004", { ...finding, about: aboutOf(passage) });
  } else if (part.kind === "reference" && part.bang !== undefined && place === "prompt" && isWellFormed(text)) {
    const bang = { start: part.bang, end: part.bang + 1 };
    report("C169", {
      at: text.site(part),
      message: `A prompt quotes nothing, so the ! in ${excerpt(part.source)} has no use.`,
      note: "Some engines send such a reference to the model as it is written.",
      about: node,
      remedies: () => (text.isEditable(bang) ? [safeFix("Remove the !", [remove(text.site(bang))])] : []),
    });
  }
}

export const templates = defineEngineCheck({
  codes: {
    C004: {
      ...error("A `{{…}}` is not a reference, or a loop's cap is not an integer from `vars` and `outputs`."),
      overlaps: ["C137"],
    },
    C055: error("An `{{include}}` names a file that is missing, too large or out of reach."),
    C169: warning("A prompt holds a raw reference, `{{!…}}`."),
  },
  checkPassage(passage, report, unit) {
    for (const part of notableParts(passage)) checkPart(unit, passage, part, report);
    const isCap = passage.edge && passage.field === "cap" && isWellFormed(passage.text);
    const fault = isCap && loopExpressionFault(unit, passage);
    if (fault) report("C004", fault);
  },
});

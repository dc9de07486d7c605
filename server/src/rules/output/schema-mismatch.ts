import type { Shell } from "../../embedded/shell/shell";
import { isRead } from "../../flow/read-fields";
import { ANY_VALUE, mayPrintUnseen, printedFieldsOf, type StaticText } from "../../flow/tools/emitters";
import type { ToolBody } from "../../model/bodies";
import type { Slot, TypeName } from "../../model/types";
import type { Unit } from "../../model/unit";
import type { TextEdit } from "../../text/edits";
import { refuse, type Remedy } from "../../text/remedy";
import type { Span } from "../../text/span";
import { listOf, nearest } from "../../text/words";
import { bodyFix, bodySuggestion, put } from "../edits/body";
import { commandTool } from "../examples";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { heardEmittersOf, printsInParts, promisedFields, promisingShell, withOutput } from "./printing";

const example = (yes: string) =>
  withOutput(
    "passed: bool",
    commandTool(`if [ -f out.bin ]; then\n  echo '${yes}'\nelse\n  echo '{"passed":false}'\nfi`),
  ) + "\nworkflow w:\n  entry: run\n  run -> done when passed\n  run -> fail when not passed\n";

export const schemaMismatch = defineRule({
  id: "output/schema-mismatch",
  severity: "error",
  certainty: "decided",
  summary: "The JSON that a tool prints lacks a field that is read, or gives it the wrong type.",
  why: "The engine lets it through. Then neither `when f` nor `when not f` matches, or a later node lacks its value.",
  mend: 'Print the field with the declared name and type. The safe fix takes the quotes off a literal `"true"` or `"false"`.',
  upstreamHeading: HEADINGS.output,
  examples: () => ({
    flagged: [example('{"passed":"true"}'), example('{"pased":true}')],
    quiet: [example('{"passed":true}'), example('{"passed":true,"extra":1}')],
  }),
  checkBody(body, report, unit) {
    const shell = promisingShell(unit, body);
    if (!shell || printsInParts(shell)) return;
    const objects = objectsIn(shell);
    if (!objects.some(({ fields }) => fields)) return;
    const read = [...(promisedFields(unit, body)?.values() ?? [])].filter(({ name }) => isRead(unit, body.node, name));
    const neverPrinted = read.filter(
      ({ name }) => !mayPrintUnseen(shell) && objects.every(({ fields }) => fields && lacks(fields, name)),
    );

    for (const [index, { command, printed, fields }] of objects.entries()) {
      if (!printed || !fields) continue;
      const mistyped = read.filter((slot) => isMistyped(fields.get(slot.name), slot.type));
      const isNeeded = (slot: Slot) => isTestedBy(unit, body, slot) || (index === 0 && neverPrinted.includes(slot));
      const absent = read.filter((slot) => lacks(fields, slot.name) && isNeeded(slot));
      const faults = [
        ...mistyped.map(
          ({ name, type }) => `gives ${name} as ${kindOf(fields.get(name))}, not as the ${type} that is declared`,
        ),
        ...(absent.length > 0 ? [`leaves out ${listOf(absent.map(({ name }) => name))}`] : []),
      ];
      if (faults.length === 0) continue;
      const isTested = [...mistyped, ...absent].some((slot) => isTestedBy(unit, body, slot));
      report({
        at: body.text.site(command),
        message: `This JSON ${listOf(faults)}, so ${isTested ? "no edge that tests it is taken" : "what reads it later gets the wrong value"}.`,
        related: [...mistyped, ...absent].map(({ name, declaration }) => ({
          at: declaration.site,
          label: `${name} is declared here`,
        })),
        remedies: () => remediesFor(body, printed, mistyped, absent),
      });
    }
  },
});

const objectsIn = (shell: Shell) =>
  heardEmittersOf(shell)
    .filter(({ isJson }) => isJson)
    .map(({ command, printed }) => ({ command, printed, fields: printed && printedFieldsOf(printed) }));

/** A key with a hole in it may be any field. */
const lacks = (fields: ReadonlyMap<string, unknown>, name: string) =>
  !fields.has(name) && ![...fields.keys()].some((key) => key.includes("…") || key === ANY_VALUE);

const isTestedBy = (unit: Unit, { node }: ToolBody, { name }: Slot) =>
  unit.outgoing(node.name).some(({ syntax: { when } }) => when?.kind === "field" && when.field.text === name);

const kindOf = (value: unknown) =>
  Array.isArray(value) ? "a list" : typeof value === "object" ? "an object" : `a ${typeof value}`;

const KINDS: Partial<Record<TypeName, string>> = {
  bool: "a boolean",
  int: "a number",
  float: "a number",
  "string[]": "a list",
};

function isMistyped(value: unknown, type: TypeName | undefined): boolean {
  const wanted = type && KINDS[type];
  return (
    wanted !== undefined && value !== undefined && value !== null && value !== ANY_VALUE && kindOf(value) !== wanted
  );
}

/** Rewrites some printed text, if the body spells it out in one piece. */
function respelt(body: ToolBody, { text }: StaticText, span: Span, replacement: string): TextEdit[] {
  const site = text.site(span);
  const [start, end] = [body.text.offsetAt(site.start), body.text.offsetAt(site.end)];
  if (start === undefined || end === undefined) return [];
  const written = body.text.text.slice(start, end).replaceAll('\\"', '"');
  return written === text.text.slice(span.start, span.end) ? [put({ start, end }, replacement)] : [];
}

function remediesFor(
  body: ToolBody,
  printed: StaticText,
  mistyped: readonly Slot[],
  absent: readonly Slot[],
): Remedy[] {
  const members = [...printed.text.text.matchAll(/"([^"\\]*)"\s*:\s*("(?:true|false)")?/dg)];
  const only = (name: string | undefined) => {
    const found = members.filter((member) => member[1] === name);
    return found.length === 1 ? found[0] : undefined;
  };
  const spanOf = ([start, end]: [number, number]) => ({ start, end });

  const unquoted = mistyped.flatMap(({ name, type }) => {
    const member = type === "bool" ? only(name) : undefined;
    return member?.[2] && member.indices?.[2]
      ? respelt(body, printed, spanOf(member.indices[2]), member[2].slice(1, -1))
      : [];
  });
  if (absent.length === 0 && unquoted.length === mistyped.length)
    return [bodyFix(body, "Take the quotes off the boolean", unquoted)];

  const respellings = absent.flatMap(({ name }) => {
    const key = only(
      nearest(
        name,
        members.flatMap((member) => member[1] ?? []),
      ),
    );
    const changes = key?.indices?.[1] ? respelt(body, printed, spanOf(key.indices[1]), name) : [];
    return bodySuggestion(
      body,
      `Change "${key?.[1]}" to "${name}"`,
      `The value is printed as ${name}.`,
      changes.length > 0 ? changes : undefined,
    );
  });
  return [refuse("needs-values", "Only you know which value belongs in the field."), ...respellings];
}

import type { Exit } from "../../embedded/summary/summary";
import {
  type Dictionary,
  type Located,
  optionsOf,
  siteOf,
  typeOf,
  type ValueType,
} from "../../embedded/summary/values/values";
import { isRead } from "../../flow/read-fields";
import type { ToolBody } from "../../model/bodies";
import type { Slot, TypeName } from "../../model/types";
import type { Unit } from "../../model/unit";
import { refuse, type Remedy } from "../../text/remedy";
import { sliceOf } from "../../text/span";
import { listOf, nearest } from "../../text/words";
import { bodyFix, bodySuggestion, put } from "../edits/body";
import { changesIn, shellCommandAt } from "../edits/located";
import { commandTool } from "../examples";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { promisedFields, withOutput } from "./printing";
import { answeringExitsOf, onePerPlace } from "./prints";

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
    const exits = answeringExitsOf(unit, body);
    if (!exits.some(({ output }) => output.kind === "object")) return;
    const declared = promisedFields(unit, body) ?? new Map<string, Slot>();
    const read = [...declared.values()].filter(({ name }) => isRead(unit, body.node, name));
    const neverPrinted = read.filter(({ name }) =>
      exits.every(({ output }) => output.kind === "blank" || (output.kind === "object" && lacks(output.answer, name))),
    );

    const mismatches = exits.flatMap((exit, index): Mismatch[] => {
      if (exit.output.kind !== "object") return [];
      const { answer } = exit.output;
      const strangers = [...answer.entries.keys()].filter((key) => !declared.has(key));
      const mistyped = read.filter((slot) => wrongTypeOf(answer, slot));
      const isNeeded = (slot: Slot) =>
        isTestedFirst(unit, body, slot, answer) ||
        nearest(slot.name, strangers) ||
        (index === 0 && neverPrinted.includes(slot));
      const absent = read.filter((slot) => lacks(answer, slot.name) && isNeeded(slot));
      const [culprit] = [
        ...mistyped.map(({ name }) => name),
        ...absent.flatMap(({ name }) => nearest(name, strangers) ?? []),
      ];
      const at = answer.entries.get(culprit ?? "")?.at ?? placeOfAnswer(exit, exit.output.at);
      return mistyped.length + absent.length > 0 ? [{ at, answer, mistyped, absent, strangers }] : [];
    });

    for (const mismatch of onePerPlace(mismatches, ({ at }) => at)) {
      const { at, answer, mistyped, absent } = mismatch;
      const faults = [
        ...mistyped.map(
          (slot) => `gives ${slot.name} as ${wrongTypeOf(answer, slot)}, not as the ${slot.type} that is declared`,
        ),
        ...(absent.length > 0 ? [`leaves out ${listOf(absent.map(({ name }) => name))}`] : []),
      ];
      const isTested = [...mistyped, ...absent].some((slot) => testsOf(unit, body).includes(slot.name));
      report({
        at: siteOf(at),
        message: `This JSON ${listOf(faults)}, so ${isTested ? "no edge that tests it is taken" : "what reads it later gets the wrong value"}.`,
        related: [...mistyped, ...absent].map(({ name, declaration }) => ({
          at: declaration.site,
          label: `${name} is declared here`,
        })),
        remedies: () => remediesFor(body, mismatch),
      });
    }
  },
});

interface Mismatch {
  readonly at: Located;
  readonly answer: Dictionary;
  readonly mistyped: readonly Slot[];
  readonly absent: readonly Slot[];
  /** The keys that the schema does not declare. */
  readonly strangers: readonly string[];
}

/** A helper that prints and exits is not at fault, but its call is. */
const placeOfAnswer = ({ calls }: Exit, printed: Located) =>
  calls.findLast(({ text }) => text === printed.text) ?? printed;

const lacks = ({ entries, more }: Dictionary, name: string) => !entries.has(name) && !more;

/** The field that each edge out of the tool tests, in order. */
const testsOf = (unit: Unit, { node }: ToolBody) =>
  unit.outgoing(node.name).map(({ syntax: { when } }) => (when?.kind === "field" ? when.field.text : when && ""));

/** An edge tests it, and no earlier edge may well take this answer. */
function isTestedFirst(unit: Unit, body: ToolBody, { name }: Slot, answer: Dictionary): boolean {
  const tests = testsOf(unit, body);
  return (
    tests.includes(name) &&
    !tests.slice(0, tests.indexOf(name)).some((other) => other === "" || answer.entries.has(other ?? ""))
  );
}

const KINDS: Record<ValueType, string> = {
  boolean: "a boolean",
  integer: "a number",
  number: "a number",
  string: "a string",
  list: "a list",
  object: "an object",
  null: "",
};

const WANTED: Partial<Record<TypeName, string>> = {
  bool: KINDS.boolean,
  int: KINDS.number,
  float: KINDS.number,
  "string[]": KINDS.list,
};

function wrongTypeOf({ entries }: Dictionary, { name, type }: Slot): string | undefined {
  const [wanted, entry] = [type && WANTED[type], entries.get(name)];
  if (!wanted || !entry) return undefined;
  return optionsOf(entry.value)
    .map(({ value }) => KINDS[typeOf(value) ?? "null"])
    .find((kind) => kind !== "" && kind !== wanted);
}

/** Replaces a pattern's group, if the text at a place has exactly one match. */
function respelt(body: ToolBody, at: Located | undefined, pattern: string, replace: (text: string) => string) {
  const [only, other] = at ? [...sliceOf(at.text.text, at).matchAll(new RegExp(pattern, "dg"))] : [];
  const [start = 0, end = 0] = only?.indices?.[1] ?? [];
  return at && only && !other
    ? changesIn(body, at.text, [put({ start: at.start + start, end: at.start + end }, replace(only[1] ?? ""))])
    : undefined;
}

function remediesFor(body: ToolBody, { answer, mistyped, absent, strangers }: Mismatch): Remedy[] {
  const placeOf = (key: string) => answer.entries.get(key)?.at;
  const unquoted = mistyped.flatMap(({ name, type }) => {
    const at = placeOf(name);
    const isInShell = at !== undefined && type === "bool" && shellCommandAt(body, at) !== undefined;
    return (
      (isInShell &&
        respelt(body, at, String.raw`"${name}\\?"\s*:\s*(\\?"(?:true|false)\\?")`, (text) =>
          text.replace(/\W/g, ""),
        )) ||
      []
    );
  });
  if (absent.length === 0 && unquoted.length === mistyped.length)
    return [bodyFix(body, "Take the quotes off the boolean", unquoted)];

  const whole = { text: body.text, start: 0, end: body.text.text.length };
  const asJson = mistyped.flatMap(({ name }) =>
    bodySuggestion(
      body,
      "Pass it with --argjson",
      `jq reads ${name} as JSON.`,
      respelt(body, whole, String.raw`(--arg) +${name} `, () => "--argjson"),
    ),
  );
  const respellings = absent.flatMap(({ name }) => {
    const key = nearest(
      name,
      strangers.filter((stranger) => /^\w+$/.test(stranger)),
    );
    const changes =
      key === undefined ? undefined : respelt(body, placeOf(key), String.raw`(?<![\w$])(${key})\b`, () => name);
    return bodySuggestion(body, `Change "${key}" to "${name}"`, `The value is printed as ${name}.`, changes);
  });
  return [refuse("needs-values", "Only you know which value belongs in the field."), ...asJson, ...respellings];
}

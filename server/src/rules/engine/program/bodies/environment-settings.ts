import type { BotNode } from "../../../../model/graph";
import { slotOf } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import type { Property, Value } from "../../../../syntax/ast";
import { LANGUAGE } from "../../../../syntax/language";
import { linesOf, propertyOf, textAt } from "../../../../syntax/properties";
import { getOrAdd } from "../../../../text/collections";
import { sliceOf, type Span } from "../../../../text/span";
import { put } from "../../../edits/body";
import type { Finding } from "../../../finding";
import { rewrite } from "../expressions/rewrite";

const MODEL_KEYS = ["model", "backend", "provider", "command", "reasoning_effort", "timeout", "interaction_model"];
const ROUTE_KEYS = ["backend", "model", "provider"];

/** The first `$NAME` or `${NAME…}` of each name. In a setting, braces nest. */
function environmentReadsIn(text: string, bracedOnly: boolean): Map<string, Span> {
  const reads = new Map<string, Span>();
  const open: { start: number; name?: string }[] = [];
  for (const { 0: token, 1: braced, 2: bare, index } of text.matchAll(/\$\{(\w+)?|\$(\w+)|\}/g)) {
    const form = token === "}" ? open.pop() : undefined;
    if (token.startsWith("${")) open.push({ start: index, name: braced });
    else if (form?.name) getOrAdd(reads, form.name, () => ({ start: form.start, end: index + 1 }));
    else if (bare && !bracedOnly) getOrAdd(reads, bare, () => ({ start: index, end: index + token.length }));
  }
  return reads;
}

function findingsOn(line: Property, value: Value | undefined, subject: string, bracedOnly = false) {
  if (value?.kind !== "string" || line.broken || !value.value.text.includes("$")) return [];
  const text = value.value;
  return [...environmentReadsIn(text.text, bracedOnly)].map(([name, span]) => {
    const fallback = /^\$\{\w+:-([^$]+)\}$/.exec(sliceOf(text.text, span))?.[1];
    const literal = fallback === undefined ? [] : [put(span, fallback)];
    const finding: Finding = {
      at: text.site(span),
      severity: "hint",
      message: `${subject} depends on ${name} in the engine's environment, so it can differ from host to host.`,
      remedies: () =>
        rewrite({ text, property: { ...line, value } }, "Keep only the default", `${name} no longer sets it.`, literal),
    };
    return { name, finding };
  });
}

const onSetting = (line: Property): readonly Finding[] =>
  findingsOn(line, line.value, `This ${line.key.text} setting`).map(({ finding }) => finding);

const onVar = (line: Property): readonly Finding[] =>
  findingsOn(line, line.default, `The default of ${line.key.text}`, slotOf(line).type === "json").flatMap(
    ({ name, finding }) => (LANGUAGE.engineNames.includes(name) ? [] : finding),
  );

function settingsOf(node: BotNode): (Property | undefined)[] {
  if (node.kind === "tool") return [propertyOf(node, "recovery", "model")];
  if (!["agent", "judge", "router", "human"].includes(node.kind)) return [];
  return [
    ...MODEL_KEYS.map((key) => propertyOf(node, key)),
    ...linesOf(propertyOf(node, "fallbacks")).flatMap((route) => ROUTE_KEYS.map((key) => propertyOf(route, key))),
    ...(textAt(node, "cursors", "enabled") === "false" ? [] : linesOf(propertyOf(node, "cursors"))),
  ];
}

const onSettings = (lines: readonly (Property | undefined)[]) => lines.flatMap((line) => (line ? onSetting(line) : []));

/** Each setting of a node that is read from the environment. */
export const nodeSettingFindings = (node: BotNode): Finding[] => onSettings(settingsOf(node));

/** Each place outside the nodes where a run's setting is read from the environment. */
export const settingFindings = (unit: Unit): Finding[] => [
  ...[...unit.vars.values()].flatMap(onVar),
  ...onSettings([
    propertyOf(unit.settings, "default_backend"),
    propertyOf(unit.settings, "budget", "max_duration"),
    ...unit.all("supervisor").map((supervisor) => propertyOf(supervisor, "model")),
  ]),
];

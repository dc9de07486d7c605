import { closureOf, fieldsOf, originsOf, successOf } from "../embedded/summary/dependencies";
import type { ToolSummary } from "../embedded/summary/summary";
import { truthOf } from "../embedded/summary/values/choices";
import { atomsOf, given, implies, NEVER } from "../embedded/summary/values/conditions";
import { isNumeric } from "../model/expression-types";
import type { BotNode } from "../model/graph";
import type { Slot } from "../model/types";
import type { Unit } from "../model/unit";
import { isKnownFrom } from "./certainty";
import { gates } from "./guards";
import { soundsLikeCheck, soundsLikeVerdict } from "./heuristics/words";
import { isRead, onlyPicksText } from "./read-fields";
import { isWriter, outputFieldsOf, ownName } from "./roles";
import { checkNameOf, commandOf } from "./tools/observations";
import { isPartlyUnread } from "./tools/runs";
import { summaryOf } from "./tools/summary";
import { toolFactsOf } from "./tools/tool";

const isNamedAsVerdict = ({ name, type }: Slot) => type === "bool" && soundsLikeVerdict(name);

function knownChecksBehind(summary: ToolSummary, name: string) {
  const field = fieldsOf(summary).get(name);
  return (field ? originsOf(field.value) : []).flatMap((origin) => {
    const command = origin.kind === "status" ? commandOf(origin) : undefined;
    return command && checkNameOf(command) ? command : [];
  });
}

/** A field that gates already takes in what this one says. */
function isSummedUp(summary: ToolSummary, name: string, gating: readonly Slot[]): boolean {
  const field = fieldsOf(summary).get(name);
  const totals = gating.flatMap((slot) => fieldsOf(summary).get(slot.name) ?? []);
  if (!field || totals.length === 0) return false;
  const [behind, checks] = [closureOf(totals.map(({ value }) => value)), knownChecksBehind(summary, name)];
  const tests = atomsOf(given(truthOf(field.value), successOf(summary)));
  return (
    totals.some(({ truthy }) => truthy !== NEVER && implies(truthy, field.truthy)) ||
    (checks.length > 0 &&
      checks.every((check) => gating.some((slot) => knownChecksBehind(summary, slot.name).includes(check)))) ||
    tests.every(({ from }) => from.some((source) => behind.has(source)))
  );
}

function verdictsOfTool(unit: Unit, node: BotNode): Slot[] {
  const { body, commit, checks, canFailByItself } = toolFactsOf(node);
  const slots = outputFieldsOf(unit, node);
  if (!body || body.namesTool || commit || slots.length === 0) return [];
  const summary = summaryOf(body);
  const gating = slots.filter(({ name }) => gates(unit, node, name));
  const isShown = (slot: Slot) => isRead(unit, node, slot.name);
  if (gating.length === 0 && !slots.some((slot) => isNamedAsVerdict(slot) && isShown(slot))) {
    const looksLikeCheck = checks.length > 0 || soundsLikeCheck(ownName(node));
    if (canFailByItself || isPartlyUnread(body) || !looksLikeCheck) return [];
  }
  const canBeFalse = (name: string) => {
    const field = fieldsOf(summary).get(name);
    return !field || !implies(successOf(summary), field.truthy) || (gating.length === 0 && !canFailByItself);
  };
  return slots.filter((slot) => {
    const isProven = (slot.type === "bool" || isNumeric(slot.type)) && knownChecksBehind(summary, slot.name).length > 0;
    return (isProven || isNamedAsVerdict(slot)) && canBeFalse(slot.name) && !isSummedUp(summary, slot.name, gating);
  });
}

/** The verdicts of a check or a reviewer on which no edge depends, and which nobody is shown. */
export function idleVerdictsOf(unit: Unit, node: BotNode): Slot[] {
  const isModel = (node.kind === "judge" || node.kind === "agent") && !isWriter(unit, node) && !gates(unit, node);
  const named = isModel ? outputFieldsOf(unit, node).filter(isNamedAsVerdict) : [];
  // An agent's flag may be a mere report, unless something tests it.
  const verdicts =
    node.kind === "tool"
      ? verdictsOfTool(unit, node)
      : named.filter(({ name }) => node.kind === "judge" || isRead(unit, node, name));
  const idle = verdicts.filter(
    ({ name }) => !gates(unit, node, name) && (!isRead(unit, node, name) || onlyPicksText(unit, node, name)),
  );
  const isHeard = !gates(unit, node) && idle.length < verdicts.length;
  return idle.length === 0 || isHeard || !isKnownFrom(unit, node) ? [] : idle;
}

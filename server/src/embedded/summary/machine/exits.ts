import { BOUNDS } from "../bounds";
import type { Exit, Output, Print } from "../summary";
import { truthOf } from "../values/choices";
import { ALWAYS, and, type Condition, NEVER, without } from "../values/conditions";
import { parsedJson } from "../values/json";
import { snapshot } from "../values/snapshots";
import { concatenated, sketchOf, textPartsOf } from "../values/texts";
import { constant, isSure, list, stringOf, typeOf, type Value } from "../values/values";
import { failingStatus } from "./commands";
import type { Ending } from "./machine";

/** Tells the endings of a tool apart, until each has one status and, within the bound, one output. */
export const exitsOf = (endings: readonly Ending[]): Exit[] =>
  endings.flatMap((ending) => {
    const fails = truthOf(ending.status);
    const isUnread = ending.cause === "unread";
    const halves = isUnread ? [ending.when] : [without(ending.when, fails), and(ending.when, fails)];
    return halves.flatMap((half, index) =>
      casesOf(ending, half).map(({ when, prints }): Exit => {
        const succeeds = isUnread ? undefined : index === 0;
        const status = succeeds ? constant(0) : snapshot(ending.status, when);
        const shown = status.kind === "constant" || isUnread ? status : failingStatus([status]);
        return { ...ending, when, status: shown, succeeds, prints, output: outputOf(prints) };
      }),
    );
  });

interface Case {
  readonly when: Condition;
  readonly prints: readonly Print[];
}

function casesOf(ending: Ending, whole: Condition): Case[] {
  const cases: Case[] = [];
  const pending = whole === NEVER ? [] : [whole];
  for (let when = pending.shift(); when; when = pending.shift()) {
    const narrowed = snapshot(list(ending.prints), when);
    const prints = narrowed.kind === "list" ? (narrowed.items as readonly Print[]) : ending.prints;
    const test = cases.length + pending.length + 2 <= BOUNDS.outputs ? undecided(prints) : undefined;
    const sides = test ? [and(when, test), without(when, test)] : [];
    if (sides.length > 0 && !sides.includes(NEVER)) pending.push(...sides);
    else cases.push({ when, prints });
  }
  return cases;
}

/** A condition on which it depends what is printed. Those about a child's output come last. */
function undecided(prints: readonly Print[]): Condition | undefined {
  const own = prints.filter(({ command, many }) => !command && !many);
  const optional = own.find(({ when }) => when !== ALWAYS);
  if (optional) return optional.when;
  for (const { value } of own) {
    const [first] = textPartsOf(value);
    const whole = first?.kind === "encoded" ? first.value : first;
    if (whole?.kind === "choice") return whole.options[0]?.when;
  }
  return prints.find(({ when, many }) => when !== ALWAYS && !many)?.when;
}

const DIRECTIVE = /^\[iterion\] (?:attachment|preview_url|preview_screenshot)=[^\n]*\n?$/;

const isBlank = ({ value }: Print) => stringOf(value)?.trim() === "" || DIRECTIVE.test(sketchOf(value, "_"));

function outputOf(all: readonly Print[]): Output {
  const prints = all.filter((print) => !isBlank(print));
  const [first] = prints;
  if (!first) return { kind: "blank" };
  const isWhole = prints.every(isSure);
  const whole = isWhole ? parsedJson(concatenated(prints.map(({ value }) => value)), first.at) : undefined;
  if (typeof whole === "object" && whole.kind === "object") {
    return { kind: "object", answer: whole, at: first.at, others: [] };
  }
  const objects = prints.flatMap((print) => {
    const answer = parsedJson(print.value, print.at);
    return typeof answer === "object" && answer.kind === "object" ? [{ print, answer }] : [];
  });
  const [only, second] = objects;
  if (only && !second && isSure(only.print)) {
    const others = prints.filter((print) => print !== only.print);
    // Text that opens or closes a bracket may make the object part of a larger one.
    const surrounds = others.some(({ value }) => /^\s*[{[]\s*(?:"|$)/.test(sketchOf(value, "_")));
    if (!surrounds) return { kind: "object", answer: only.answer, at: only.print.at, others };
  }
  if (only && second && prints.length === objects.length && isWhole) return { kind: "other", at: second.print.at };
  const isOther = whole === "invalid" || (typeof whole === "object" && (typeOf(whole) ?? "object") !== "object");
  return isOther || (isSure(first) && !second && startsOtherwise(first.value))
    ? { kind: "other", at: first.at }
    : { kind: "unknown" };
}

/** Whether a text surely does not start as a JSON object does. */
function startsOtherwise(text: Value): boolean {
  const [first] = textPartsOf(text);
  if (first?.kind === "encoded" && first.format === "display") {
    const { value } = first;
    if (value.kind === "object") return [...value.entries.values()].some(({ when }) => when === ALWAYS);
    return (typeOf(value) ?? "object") !== "object";
  }
  const known = stringOf(first) ?? "";
  return /^\s*(?:[^\s{]|\{\s*[^\s"}])/.test(known) && !known.trimStart().startsWith("[iterion]");
}

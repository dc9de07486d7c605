import { type Field as Answered, fieldsOf, originsOf, successOf } from "../../embedded/summary/dependencies";
import type { Command, ToolSummary } from "../../embedded/summary/summary";
import { truthOf } from "../../embedded/summary/values/choices";
import {
  allOf,
  type Atom,
  ALWAYS,
  and,
  anyOf,
  atomsOf,
  canBoth,
  type Condition,
  given,
  NEVER,
  not,
  or,
  projected,
  without,
} from "../../embedded/summary/values/conditions";
import { toData } from "../../embedded/summary/values/snapshots";
import { isNumeric, optionsOf, type Single, type Source, typeOf } from "../../embedded/summary/values/values";
import { query } from "../../incremental/query";
import type { ToolBody } from "../../model/bodies";
import { isTruthy } from "../../model/evaluate/evaluate";
import { bodyScope } from "../../model/resolve";
import { fieldOf, type Slot } from "../../model/types";
import type { Unit } from "../../model/unit";
import { drill, isNumber, type Value } from "../../model/values/value";
import { isClosedSlot, isNodeOrigin, type NodeOrigin, originsOf as workflowOriginsOf } from "../origins";
import { checkNameOf, commandOf, isUnreadable, observationsBehind, shipmentsIn } from "../tools/observations";
import { summaryAssuming, summaryOf } from "../tools/summary";
import type { Conduct } from "./conduct";
import { lands } from "./landings";
import type { Logic } from "./logic";
import { outcomeFor, type Question, raising, whenValue } from "./questions";
import { relayedInto, spellingOf } from "./relayed";

// What a tool can answer to the workflow's questions, by its summary: at all, and when the work is bad.

function outcomesOf(question: Question, value: Single): Condition {
  const data = toData(value);
  if (data !== undefined)
    return outcomeFor(question.predicates, ({ side, rest }) =>
      side === "var" ? undefined : (drill(data, rest) ?? null),
    );
  if (!question.isPlain || question.fields[0]?.rest.length) return question.domain;
  const counts = value.kind === "unknown" && value.counts;
  const fits = (sample: Value) =>
    counts || isNumeric(typeOf(value)) ? isNumber(sample) && (!counts || sample >= 0) : true;
  const [truthy, falsy] = [true, false].map((truth) =>
    whenValue(question, (one) => fits(one) && isTruthy(one) === truth),
  );
  const outcomes = or(and(truthOf(value), truthy ?? NEVER), without(falsy ?? NEVER, truthOf(value)));
  return outcomes === NEVER ? question.domain : outcomes;
}

const unseenIn = query(({ exits }: ToolSummary) =>
  exits.filter(
    ({ succeeds, output }) =>
      succeeds !== false && (output.kind === "object" ? output.answer.more : output.kind === "unknown"),
  ),
);

function fieldFor(summary: ToolSummary, { fields: [first, ...others] }: Question): Answered | undefined {
  return others.every(({ name }) => name === first?.name) ? fieldsOf(summary).get(first?.name ?? "") : undefined;
}

/** Ties the question's predicates to the tool's own conditions. */
function answerTo(summary: ToolSummary, question: Question): Condition {
  const field = fieldFor(summary, question);
  if (!field && !question.isPlain) return ALWAYS;
  const [present, hidden] = [
    field?.present ?? NEVER,
    field?.hidden ?? anyOf(unseenIn(summary).map(({ when }) => when)),
  ];
  const seen = field ? optionsOf(field.value).map(({ when, value }) => and(when, outcomesOf(question, value))) : [];
  const missing = outcomeFor(question.predicates, ({ side }) => (side === "var" ? undefined : null));
  return anyOf([and(present, anyOf(seen)), and(hidden, question.domain), without(missing, or(present, hidden))]);
}

/** What the fields rest on. Of an answer that we do not see, that is what prints it. */
function sourcesOf(summary: ToolSummary, { fields }: Question): Source[] {
  return fields.flatMap(({ name }): Source[] => {
    const field = fieldsOf(summary).get(name);
    const unseen = !field || field.hidden !== NEVER ? unseenIn(summary) : [];
    return [
      ...(field ? [field.value, given(field.present, successOf(summary))] : []),
      ...unseen.flatMap(({ prints, at, cause }): Source[] =>
        cause === "unread" ? [{ kind: "unread", at }] : prints.map(({ value }) => value),
      ),
    ];
  });
}

/** The commands whose status picks the field's value, with no step between that we only know to depend on it. */
function commandsDeciding(summary: ToolSummary, question: Question): Command[] {
  const field = fieldFor(summary, question);
  const tests = field ? optionsOf(field.value).flatMap(({ when, value }) => [when, truthOf(value)]) : [];
  const atoms = new Set([...tests, given(field?.present ?? NEVER, successOf(summary))].flatMap(atomsOf));
  return summary.commands.filter(({ succeeds }) => atomsOf(succeeds).some((atom) => atoms.has(atom)));
}

/** A model or a person whose yes or no is among the references behind some sources. */
function speakerBehind(
  { unit, body }: Asking,
  sources: readonly Source[],
  isWord = isClosedSlot,
): NodeOrigin | undefined {
  return sources
    .flatMap((source) => originsOf(source))
    .flatMap((origin) => (origin.kind === "reference" && origin.template.kind === "reference" ? origin.template : []))
    .flatMap((reference) => workflowOriginsOf(unit, bodyScope(body), reference))
    .filter(isNodeOrigin)
    .find(({ kind, node, field }) => kind !== "tool" && isWord(fieldOf(unit, node, "output", field)));
}

const anyRuns = (commands: readonly Command[]) => anyOf(commands.map(({ when }) => when));

interface Asking {
  readonly unit: Unit;
  readonly logic: Logic;
  readonly body: ToolBody;
  readonly objections: ReadonlyMap<Question, Condition>;
}

/** What one question's answer is worth. */
interface Answer {
  readonly question: Question;
  /** The status of a known check picks it. */
  readonly isProven: boolean;
  /** For one that rests on what the tool sees: what it can be when the work is bad. */
  readonly whenBad?: Condition;
  /** The programs that we do not know, but whose failure is what the workflow turns away. */
  readonly judged: readonly Command[];
  /** For one that only passes on a word. */
  readonly speaker?: NodeOrigin;
}

function weigh(asking: Asking, summary: ToolSummary, any: Condition, question: Question): Answer {
  const deciding = commandsDeciding(summary, question);
  const known = deciding.filter(isKnownCheck);
  const plain = { question, isProven: known.length > 0, judged: [] };
  const objection = asking.objections.get(question) ?? NEVER;
  const objecting = and(any, objection);
  if (objecting === NEVER) return plain;
  const sources = sourcesOf(summary, question);
  // What a tool says of its own commit is how that went.
  const seen = shipmentsIn(summary).length > 0 && known.length === 0 ? [] : sources.flatMap(observationsBehind);
  if (seen.length === 0) return { ...plain, speaker: speakerBehind(asking, sources) };

  const judged = deciding.filter(
    (command) =>
      isUnreadable(command) &&
      !seen.some((origin) => origin.kind === "output" && origin.command === command) &&
      canBoth(objecting, without(command.when, command.succeeds)),
  );
  const programs = seen
    .flatMap((origin) => commandOf(origin) ?? [])
    .filter((one) => isKnownCheck(one) || isUnreadable(one));
  // A count that a tool makes of a model's own list is still that model's account.
  const reporter = programs.length === 0 ? speakerBehind(asking, sources, isAccount) : undefined;
  if (reporter) return { ...plain, speaker: reporter };
  const isGiven = (atom: Atom) =>
    atom.from.length > 0 && atom.from.every((source) => observationsBehind(source).length === 0);
  const whenBad = anyOf([
    objection,
    // The tool's own text says what comes of a failure.
    and(anyRuns([...known, ...judged]), fieldFor(summary, question)?.present ?? NEVER),
    programs.length > 0 ? not(anyRuns(programs)) : NEVER,
    // A var or a model's word may settle it, whatever the tool sees.
    not(projected(objecting, isGiven)),
  ]);
  return { ...plain, whenBad, judged };
}

const isAccount = (slot: Slot | undefined) => /^(?:string\[\]|json|int|float)$/.test(slot?.type ?? "");

const isKnownCheck = (command: Command) => checkNameOf(command) !== undefined;

function conductIn(asking: Asking, summary: ToolSummary): Conduct {
  const { unit, logic, body, objections } = asking;
  const questions = logic.questions.get(body.node.name) ?? [];
  const any = allOf([successOf(summary), ...questions.map((question) => answerTo(summary, question))]);
  const answers = questions.map((question) => weigh(asking, summary, any, question));
  const verdicts = answers.filter(({ isProven, whenBad }) => isProven || whenBad);
  const known = summary.commands.filter(isKnownCheck);
  const checks = [...known, ...answers.flatMap(({ judged }) => judged)];
  const isCheck = checks.length > 0 || verdicts.length > 0;
  const raised = (some: readonly Answer[]) => some.flatMap(({ question }) => objections.get(question) ?? []);

  const failing = allOf(checks.map(({ succeeds }) => not(succeeds)));
  const words = answers.filter(({ speaker }) => speaker);
  const objecting = raising(
    and(any, failing),
    isCheck ? verdicts.flatMap(({ whenBad }) => whenBad ?? []) : raised(words),
  );
  const ran = checks.length > 0 ? anyRuns(checks) : ALWAYS;
  const trusted = verdicts.filter(({ isProven }) => !isProven);

  const landing = shipmentsIn(summary).filter((shipment) => lands(unit, shipment));
  const shipped = anyOf(landing.map(({ when }) => when));
  const status = given(successOf(summary), anyOf(summary.exits.map(({ when }) => when)));
  const gatekeeper = isCheck
    ? undefined
    : speakerBehind(asking, landing.length > 0 ? landing.flatMap(({ sources }) => sources) : [status]);
  const speaker = isCheck ? undefined : (gatekeeper ?? words[0]?.speaker);
  const asked = (condition: Condition) => projected(condition, (atom) => logic.predicates.has(atom));
  return {
    judge: isCheck ? "check" : speaker && (speaker.kind === "human" ? "person" : "model"),
    check: known.map(checkNameOf)[0],
    speaker: speaker?.node.name,
    runsKnownCheck: known.length > 0,
    any: asked(any),
    objecting: gatekeeper ? NEVER : asked(objecting),
    failed: asked(raising(allOf([objecting, ran, not(unseen(summary, verdicts))]), raised(trusted))),
    passed:
      known.length > 0
        ? asked(allOf([any, ran, ...checks.map(({ succeeds }) => succeeds), not(unseen(summary, verdicts))]))
        : NEVER,
    lands: asked(shipped),
    landsObjecting: gatekeeper ? NEVER : asked(and(shipped, failing)),
    verdicts: verdicts.map(({ question }) => question),
    trusted: trusted.map(({ question }) => question),
  };
}

/** When a proven verdict is in an answer that we do not see. */
const unseen = (summary: ToolSummary, verdicts: readonly Answer[]) =>
  anyOf(verdicts.flatMap(({ isProven, question }) => (isProven ? (fieldFor(summary, question)?.hidden ?? []) : [])));

/** `assumed` is like `outputs.a.ok=true input.b=false`. */
const summaryGiven = query((body: ToolBody, assumed: string) =>
  summaryAssuming(body, {
    reference: (template) =>
      template.kind === "reference"
        ? [true, false].find((value) => assumed.split(" ").includes(`${spellingOf(template)}=${value}`))
        : undefined,
  }),
);

const CONDITIONS = ["any", "objecting", "failed", "passed", "lands", "landsObjecting"] as const;

export function conductOfBody(asking: Asking): Conduct {
  const { unit, logic, body } = asking;
  const relayed = logic.relayed.get(body.node.name) ?? [];
  const general = conductIn(asking, summaryOf(body));
  if (relayed.length === 0) return general;
  const cases = [...relayedInto(unit, body.node).keys()]
    .reduce(
      (earlier, spelling, index) =>
        earlier.flatMap(({ when, assumed }) => [
          { when: and(when, relayed[index] ?? ALWAYS), assumed: `${assumed} ${spelling}=true` },
          { when: without(when, relayed[index] ?? NEVER), assumed: `${assumed} ${spelling}=false` },
        ]),
      [{ when: ALWAYS, assumed: "" }],
    )
    .map(({ when, assumed }) => ({ when, conduct: conductIn(asking, summaryGiven(body, assumed)) }));
  const merged = CONDITIONS.map((key) => [key, anyOf(cases.map(({ when, conduct }) => and(when, conduct[key])))]);
  return { ...general, ...(Object.fromEntries(merged) as Pick<Conduct, (typeof CONDITIONS)[number]>) };
}

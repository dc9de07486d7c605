import { ALWAYS, canBoth, certain, type Condition, NEVER } from "../../embedded/summary/values/conditions";
import { query } from "../../incremental/query";
import { toolBodiesOf } from "../../model/bodies";
import type { BotNode } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { textAt } from "../../syntax/properties";
import { alikeRecords } from "../../text/alike";
import { isClosedSlot } from "../origins";
import { isRead } from "../read-fields";
import { outputFieldsOf } from "../roles";
import { changesSomething, failsOnObservation } from "../tools/observations";
import { checksOf, isLive, toolFactsOf } from "../tools/tool";
import { landingsOf } from "./landings";
import { type Logic, logicOf, unlessTooComplex } from "./logic";
import { objectionsOf } from "./objections";
import { domainOf, type Question, raising } from "./questions";
import { conductOfBody } from "./tool-conduct";

/** What a node that answers for itself can do. Each condition is on its answer, and is `NEVER` if the node must fail. */
export interface Conduct {
  /** Who speaks, if the node can object to work. */
  readonly judge?: "check" | "person" | "model";
  /** The known check that it runs, such as `go test`, or what else makes it fail. */
  readonly check?: string;
  /** For a tool that acts on the word of a model or a person: that node. */
  readonly speaker?: string;
  readonly runsKnownCheck?: boolean;
  readonly any: Condition;
  /** When the work is bad, and whoever can say so does. */
  readonly objecting: Condition;
  /** When, besides, its check was not skipped. */
  readonly failed: Condition;
  /** When a known check runs and passes. */
  readonly passed: Condition;
  /** When it ships the work: at all, and while it objects. */
  readonly lands: Condition;
  readonly landsObjecting: Condition;
  /** The questions that its check answers, and those of them whose direction only the workflow tells. */
  readonly verdicts: readonly Question[];
  readonly trusted: readonly Question[];
}

/** Of a node that may answer anything. */
function openConduct(unit: Unit, logic: Logic, node: BotNode, objections: ReadonlyMap<Question, Condition>): Conduct {
  const questions = logic.questions.get(node.name) ?? [];
  const verdicts = questions.filter((question) => objections.has(question));
  const any = domainOf(questions);
  const objecting = raising(
    any,
    verdicts.map((question) => objections.get(question) as Condition),
  );
  const isPerson = node.kind === "human" && textAt(node, "interaction") !== "llm";
  const lands = certain(landingsOf(unit).has(node.name));
  const judge = node.kind === "tool" ? "check" : isPerson ? "person" : "model";
  const trusted = node.kind === "tool" ? verdicts : [];
  return {
    judge: (isPerson ? questions : verdicts).length > 0 ? judge : undefined,
    any,
    objecting,
    failed: objecting,
    passed: NEVER,
    lands,
    landsObjecting: lands,
    verdicts,
    trusted,
  };
}

/** Its whole job is to fail or not. A tool that acts, or collects text for others, fails for reasons of its own. */
function statusCheckOf(unit: Unit, node: BotNode): string | undefined {
  const { body } = toolFactsOf(node);
  const postcondition = toolBodiesOf(node).find(({ field }) => field === "postcondition");
  if (postcondition && textAt(node, "policy") === "best_effort") return undefined;
  const known = postcondition && checksOf(postcondition).find((check) => isLive(postcondition, check));
  if (known) return known.name;
  const deciding = postcondition ?? body;
  if (!deciding || deciding.namesTool || !failsOnObservation(deciding)) return undefined;
  if (body && !body.namesTool && changesSomething(body)) return undefined;
  const collects = outputFieldsOf(unit, node).some((slot) => !isClosedSlot(slot) && isRead(unit, node, slot.name));
  return collects ? undefined : postcondition ? "its postcondition" : "its test";
}

function findConduct(unit: Unit, logic: Logic, node: BotNode, objections: ReadonlyMap<Question, Condition>): Conduct {
  if (node.kind !== "tool") return openConduct(unit, logic, node, objections);
  const [body, postcondition] = toolBodiesOf(node);
  const isRead = body && body.field !== "postcondition" && !body.namesTool && !postcondition;
  const conduct = isRead
    ? conductOfBody({ unit, logic, body, objections })
    : openConduct(unit, logic, node, objections);
  // A tool that answers the workflow's questions fails only where it breaks down.
  const answers = logic.questions
    .get(node.name)
    ?.some(({ outcomes }) => outcomes.filter(({ when }) => canBoth(when, conduct.any)).length > 1);
  const check = answers && isRead ? undefined : statusCheckOf(unit, node);
  if (check === undefined || conduct.objecting === NEVER) return conduct;
  return { ...conduct, judge: "check", check: conduct.check ?? check, objecting: NEVER, failed: NEVER };
}

const IDLE: Conduct = {
  any: ALWAYS,
  objecting: ALWAYS,
  failed: ALWAYS,
  passed: NEVER,
  lands: NEVER,
  landsObjecting: NEVER,
  verdicts: [],
  trusted: [],
};

/** Undefined if its conditions are too many to follow. */
export const conductOf = query((unit: Unit, name: string): Conduct | undefined => {
  const [logic, objections, node] = [logicOf(unit), objectionsOf(unit), unit.nodes.get(name)];
  if (!logic || !objections) return undefined;
  return node ? unlessTooComplex(() => findConduct(unit, logic, node, objections.byQuestion)) : IDLE;
}, alikeRecords);

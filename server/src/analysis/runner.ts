import { query } from "../incremental/query";
import { inSegments, type Gather } from "../incremental/segments";
import { setupBodies, toolBodies } from "../model/bodies";
import { inDeclarations, inEdges, inNodes, inPrompts } from "../model/lists";
import { inPassages } from "../model/passages";
import type { Unit } from "../model/unit";
import type { Finding } from "../rules/finding";
import type { Hooks } from "../rules/hooks";
import type { Remedy } from "../text/remedy";

// Calls the hooks of rules and engine checks, and reuses their findings until something that they read has changed.

/** A finding, with whatever else a check reports along with it. */
export interface Found {
  readonly finding: Finding;
  /** In place of the finding's own remedies, since it may be reused in a later revision of the unit. */
  readonly remediesIn?: (unit: Unit) => readonly Remedy[];
}

export const remediesOf = (unit: Unit, { finding, remediesIn }: Found): readonly Remedy[] =>
  remediesIn?.(unit) ?? finding.remedies?.() ?? [];

type Run<Subject, Item> = (unit: Unit, subject: Subject) => readonly Item[];

/** Remedies read the unit later than their check does, so asking for one runs the check again. */
function withRemediesOnRequest<Subject, Item extends Found>(run: Run<Subject, Item>): Run<Subject, Item> {
  const runAgain = query((unit: Unit, subject: Subject) => run(unit.pinned(), subject));
  const remediesAt = (subject: Subject, index: number) => (unit: Unit) =>
    runAgain(unit, subject)[index]?.finding.remedies?.() ?? [];
  return (unit, subject) =>
    run(unit, subject).map((item, index) =>
      item.finding.remedies
        ? { ...item, finding: { ...item.finding, remedies: undefined }, remediesIn: remediesAt(subject, index) }
        : item,
    );
}

const inToolBodies = inSegments(toolBodies);
const inSetupBodies = inSegments(setupBodies);
const inWholeUnit: Gather<Unit, undefined> = (pick) => query((unit: Unit) => pick(undefined, unit));

/** Makes a query for all that some hooks find. `reportTo` makes the function that they report with. */
export function runnerOf<Report, Item extends Found>(
  hooks: Hooks<Report>,
  reportTo: (add: (item: Item) => void) => Report,
): (unit: Unit) => readonly Item[] {
  function over<Subject>(
    gather: Gather<Unit, Subject>,
    hook: ((subject: Subject, report: Report, unit: Unit) => void) | undefined,
    aboutOf?: (subject: Subject) => Finding["about"],
  ) {
    if (!hook) return [];
    const run = withRemediesOnRequest((unit, subject: Subject) => {
      const found: Item[] = [];
      const add = (item: Item) => found.push({ ...item, finding: { about: aboutOf?.(subject), ...item.finding } });
      hook(subject, reportTo(add), unit);
      return found;
    });
    return [gather((subject, unit) => run(unit, subject))];
  }

  const { check } = hooks;
  const queries = [
    ...over(inDeclarations, hooks.checkDeclaration),
    ...over(inNodes, hooks.checkNode, (node) => node),
    ...over(inEdges, hooks.checkEdge, (edge) => edge),
    ...over(inToolBodies, hooks.checkBody, ({ node }) => node),
    ...over(inSetupBodies, hooks.checkSetup, ({ node }) => node),
    ...over(inPrompts, hooks.checkPrompt),
    ...over(inPassages, hooks.checkPassage),
    ...over(inWholeUnit, check && ((_, report, unit) => check(unit, report))),
  ];
  return (unit) => queries.flatMap((findingsOf) => findingsOf(unit));
}

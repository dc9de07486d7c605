import type { Unit } from "../../model/unit";
import { passagesOfNode } from "../../model/passages";
import { readsOf } from "../../model/reads";
import { iterationsOf, publishersOf } from "../../model/resolve";
import { visibleLine } from "../../text/escape";
import { didYouMean, excerpt, listOf, nearest } from "../../text/words";

const MOST_NAMES_LISTED = 8;

/** One line that refuses a name and points to the right one: `There is no var "mdoe". Did you mean mode?` */
export function noSuch(kind: string, name: string, names: Iterable<string>): string {
  const all = [...names];
  const meant = nearest(name, all);
  const choices = all.length > MOST_NAMES_LISTED ? [...all.slice(0, MOST_NAMES_LISTED), "more"] : all;
  const listing = all.length > 0 ? ` There ${all.length > 1 ? "are" : "is only"} ${listOf(choices)}.` : "";
  return visibleLine(`There is no ${kind} "${excerpt(name)}".${didYouMean(meant) || listing}`);
}

/** The names that a launch can usefully give: the vars, and what the entry node reads of its input. */
export function launchNames(unit: Unit): Set<string> {
  const entry = unit.nodes.get(unit.entry ?? "");
  const reads = entry ? passagesOfNode(unit, entry).flatMap(readsOf) : [];
  const inputs = reads.flatMap(({ namespace, path }) => (namespace === "input" ? path.slice(0, 1) : []));
  return new Set([...unit.vars.keys(), ...inputs]);
}

export const presetNames = (unit: Unit): string[] => [
  ...new Set([...unit.presets.keys(), ...(unit.bundle?.presets.keys() ?? [])]),
];

/** The keys that each section of a values file may have, in the order of their declarations. */
export function valueNames(unit: Unit) {
  const { loop, each } = iterationsOf(unit);
  const nodes = [...unit.nodes.keys()];
  return {
    vars: [...launchNames(unit)],
    inputs: nodes,
    outputs: nodes,
    nodes,
    artifacts: [...publishersOf(unit).keys()],
    attachments: [...unit.attachments.keys()],
    loop: [...loop.keys()],
    each: [...each.keys()],
  };
}

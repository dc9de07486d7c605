import { query } from "../../incremental/query";
import type { BotNode } from "../../model/graph";
import { inNodes } from "../../model/lists";
import type { Unit } from "../../model/unit";
import { textAt } from "../../syntax/properties";
import { discards, gitCommandOf } from "../heuristics/commands";
import { commitToolsOf, rolesOf, writerNamesOf } from "../roles";
import { type Shipment, shipmentsIn } from "../tools/observations";
import { summaryOf } from "../tools/summary";
import { toolFactsOf } from "../tools/tool";

export const worktreeOf = query((unit: Unit): string | undefined => textAt(unit.settings, "worktree"));

/**
 * A worktree's commits are merged only when the run finishes. A workflow that does not ask for one gets one from some
 * versions of the engine only, so nothing is proven by it.
 */
export const lands = (unit: Unit, { name }: Shipment): boolean => name !== "git commit" || worktreeOf(unit) !== "auto";

/** What happens to the work at a landing point. */
export type Landing = "ends" | "commits" | "pushes" | "merges" | "proposes" | "publishes";

function landingIn(unit: Unit, node: BotNode): Landing | undefined {
  const { body } = toolFactsOf(node);
  const shipments = body && !body.namesTool ? shipmentsIn(summaryOf(body)) : [];
  const names = shipments.filter((shipment) => lands(unit, shipment)).map(({ name }) => name);
  if (names.some((name) => name.includes("merge"))) return "merges";
  if (names.includes("gh pr create")) return "proposes";
  return names.includes("git push") ? "pushes" : names.length > 0 ? "commits" : undefined;
}

const landingTools = inNodes((node, unit) => {
  const landing = node.kind === "tool" ? landingIn(unit, node) : undefined;
  return landing ? [[node.name, landing] as const] : [];
});

/** By node. Where a bot only ships the work of others, the end of the run does nothing with it. */
export const landingsOf = query((unit: Unit): ReadonlyMap<string, Landing> => {
  const landings = new Map<string, Landing>(landingTools(unit));
  for (const [name, role] of rolesOf(unit)) if (role === "publisher") landings.set(name, "publishes");
  return writerNamesOf(unit).size > 0 || landings.size === 0 ? landings.set("done", "ends") : landings;
});

export const commitNamesOf = query((unit: Unit): ReadonlySet<string> => new Set(commitToolsOf(unit).keys()));

const discardingTools = inNodes((node) => {
  const { runs, commit } = toolFactsOf(node);
  const run = commit ? undefined : runs.find(({ argv }) => discards(argv));
  return run ? [[node.name, `git ${gitCommandOf(run.argv)[0]}`] as const] : [];
});

/** The tools that may throw the work away, each with its command. Whether they do is not known, so it still lands. */
export const discardsOf = query((unit: Unit): ReadonlyMap<string, string> => new Map(discardingTools(unit)));

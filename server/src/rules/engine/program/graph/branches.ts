import { type Branch, branchesOf, branchesRunning, plainSourcesOf } from "../../../../model/branches";
import { knowsAllEdges } from "../../../../model/gaps";
import { type BotEdge, type BotNode, isIteration } from "../../../../model/graph";
import { foreachesOf } from "../../../../model/loops";
import { CONTINUED_SESSIONS, isAgentOrJudge } from "../../../../model/nodes";
import { iterationsOf } from "../../../../model/resolve";
import { spawnsBranches } from "../../../../model/routers";
import type { Unit } from "../../../../model/unit";
import { propertyOf, textOf } from "../../../../syntax/properties";
import { suggestion } from "../../../../text/remedy";
import { addProperty, setProperty } from "../../../edits/properties";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { iterationClauseOf } from "./edge-remedies";

const TRUNK_INTERACTIONS = ["review", "llm_or_human"];

const sessionOf = (node: BotNode) => (isAgentOrJudge(node) ? propertyOf(node, "session")?.value : undefined);

const startFresh = ({ declaration }: BotNode) => [
  suggestion("Set session: fresh", "The model starts with no earlier conversation.", [
    setProperty(declaration, "session", "fresh"),
  ]),
];

function checkJoinSession(node: BotNode, report: EngineReport<"C009">): void {
  const session = sessionOf(node);
  if (!session || !propertyOf(node, "await") || !CONTINUED_SESSIONS.includes(textOf(session) ?? "")) return;
  report("C009", {
    at: session.site,
    message: `${node.declaration.name.text} waits for several branches, so there is no one session for it to continue.`,
    note: "With await:, the session is fresh, artifacts_only or persist.",
    about: node,
    remedies: () => startFresh(node),
  });
}

function checkTrunkOnly(unit: Unit, node: BotNode, report: EngineReport<"C243" | "C245">): void {
  const [branch] = branchesRunning(unit, node.name);
  if (!branch) return;
  const { name } = branch.router.declaration;
  const inBranch = {
    note: `Move the node after ${branch.join ?? "the node"}, where the branches join.`,
    related: [{ at: name.site, label: "the branch starts here" }],
    about: node,
  };
  const refusal = (setting: string) =>
    `${setting} does not work in a parallel branch, and ${name.text} runs this node in one.`;
  const session = sessionOf(node);
  if (session && textOf(session) === "persist") {
    const message = refusal("session: persist");
    report("C243", { at: session.site, message, ...inBranch, remedies: () => startFresh(node) });
  }
  const interaction = node.kind === "human" ? propertyOf(node, "interaction")?.value : undefined;
  if (interaction && TRUNK_INTERACTIONS.includes(textOf(interaction) ?? "")) {
    report("C245", { at: interaction.site, message: refusal(`interaction: ${textOf(interaction)}`), ...inBranch });
  }
}

/** Whose counter a loop or foreach edge moves. Undefined if no one walk has both its ends. */
function scopeOf(unit: Unit, { from, to }: BotEdge): Branch | "trunk" | undefined {
  if (spawnsBranches(unit.signature(from)?.relay)) return undefined;
  const [sources, targets] = [branchesRunning(unit, from), branchesRunning(unit, to)];
  if (sources.length + targets.length === 0) return "trunk";
  return sources.length === 1 && targets.length === 1 && sources[0] === targets[0] ? sources[0] : undefined;
}

const describe = (scope: Branch | "trunk") =>
  scope === "trunk" ? "outside the branches" : `in the branch of ${scope.head}`;

function checkIteration(unit: Unit, name: string, edges: readonly BotEdge[], report: EngineReport<"C244">): void {
  let first: Branch | "trunk" | undefined;
  for (const edge of edges) {
    const scope = scopeOf(unit, edge);
    first ??= scope;
    if (scope && scope === first) continue;
    const shared = scope && first && `${name} is counted both ${describe(first)} and ${describe(scope)}.`;
    report("C244", {
      at: iterationClauseOf(edge),
      message: shared ?? `${name} crosses the boundary of a parallel branch, so no one walk can count its passes.`,
      note: shared
        ? "Give each its own name."
        : "Keep the whole cycle in one branch, or loop from the join to the router.",
      about: edge,
    });
  }
}

/** The nodes of a lone branch that older engines took for its join, because a loop edge gave them a second source. */
function formerJoinsOf(unit: Unit, { head, body }: Branch): BotNode[] {
  const found: BotNode[] = [];
  const queue = new Set([head]);
  for (const name of queue) {
    const node = unit.nodes.get(name);
    if (!node || !body.has(name) || propertyOf(node, "await") || plainSourcesOf(unit, name).size > 1) continue;
    if (name !== head && new Set(unit.incoming(name).map(({ from }) => from)).size > 1) found.push(node);
    else for (const { to } of unit.outgoing(name)) queue.add(to);
  }
  return found;
}

function checkFormerJoins(unit: Unit, report: EngineReport<"C246">): void {
  for (const branch of branchesOf(unit) ?? []) {
    if (unit.outgoing(branch.router.name).length !== 1) continue;
    for (const node of formerJoinsOf(unit, branch)) {
      const { text: name, site: at } = node.declaration.name;
      report("C246", {
        at,
        message: `${name} runs once in each branch of ${branch.router.declaration.name.text}. Older engines joined the branches here, and ran it once.`,
        note: "Put await: on the node where the branches are meant to join.",
        about: node,
        remedies: () => [
          suggestion(`Join the branches at ${name}`, `${name} runs once, after every branch has ended.`, [
            addProperty(node.declaration, "await: wait_all"),
          ]),
        ],
      });
    }
  }
}

export const branches = defineEngineCheck({
  codes: {
    C009: error("An agent or judge with `await:` inherits or forks a session."),
    C243: error("A node in a parallel branch has `session: persist`."),
    C244: error("A loop or foreach is not wholly in one parallel branch, or wholly outside them."),
    C245: error("A human in a parallel branch has `interaction:` `review` or `llm_or_human`."),
    C246: warning("The head of a loop runs in each branch, where older engines joined them."),
  },
  checkNode(node, report, unit) {
    if (!isAgentOrJudge(node) && node.kind !== "human") return;
    checkJoinSession(node, report);
    if (knowsAllEdges(unit)) checkTrunkOnly(unit, node, report);
  },
  check(unit, report) {
    if (!knowsAllEdges(unit) || !branchesOf(unit)?.length) return;
    if (!unit.edges.some(isIteration)) return;
    const { loop } = iterationsOf(unit);
    for (const [name, edges] of loop) checkIteration(unit, `The loop ${name}`, edges, report);
    for (const [name, edges] of foreachesOf(unit)) checkIteration(unit, `The foreach ${name}`, edges, report);
    checkFormerJoins(unit, report);
  },
});

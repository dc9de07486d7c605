import type { BotNode } from "../../../../model/graph";
import { CONTINUED_SESSIONS, isAgentOrJudge } from "../../../../model/nodes";
import { type Defaults, defaultsOf, settledText } from "../../../../model/settings";
import { linesOf, propertyOf, textAt } from "../../../../syntax/properties";
import { defineEngineCheck } from "../../check";
import { error } from "../../codes";
import { lacks, repeatedKeys } from "../lines";
import { gateOf, isLiteral, ownBackendOf, routesOf } from "./routes";

const ENFORCE = { ask: ["claude_code", "claw", "pi"], deny: ["claude_code", "claw", "pi", "grok", "kimi"] };
const CARRIED_SESSIONS = [...CONTINUED_SESSIONS, "persist"];

/** What the node would lose or gain, unseen, by falling back from one backend to another. */
function crossingProblem(node: BotNode, defaults: Defaults, from: string | undefined, to: string): string | undefined {
  const gate = gateOf(node, defaults);
  if (gate && !ENFORCE[gate].includes(to))
    return `${to} cannot enforce permission: ${gate}, so the node would run with no gate.`;
  if (from === undefined || from === to) return undefined;
  if ((from === "claw" || to === "claw") && !propertyOf(node, "tools")) {
    return `With no tools: list, the node has no tool on claw and every tool on ${from === "claw" ? to : from}.`;
  }
  const session = textAt(node, "session") ?? "";
  return CARRIED_SESSIONS.includes(session)
    ? `session: ${session} cannot carry a session from ${from} over to ${to}.`
    : undefined;
}

export const fallbackChecks = defineEngineCheck({
  codes: {
    C173: error("A fallback changes nothing, repeats a name, or changes the backend without naming a model."),
    C176: error("A fallback's backend would lose the node's permission gate or session, or change which tools it has."),
  },
  checkNode(node, report, unit) {
    const defaults = defaultsOf(unit);
    if (!isAgentOrJudge(node)) return;
    const lines = linesOf(propertyOf(node, "fallbacks"));
    for (const repeat of repeatedKeys(lines, (key) => `The node already has a fallback called ${key}.`)) {
      report("C173", repeat);
    }
    const [main, ...others] = routesOf(node, defaults);
    for (const { fallback } of others) {
      if (!fallback || fallback.body.length === 0) continue;
      const { text: name, site: at } = fallback.key;
      const backend = ownBackendOf(fallback);
      if (lacks(fallback, "fallback", "backend", "model", "provider", "action")) {
        report("C173", {
          at,
          message: `${name} has no backend, model or provider, so it would repeat the call that failed.`,
        });
      } else if (
        isLiteral(settledText(fallback, "backend")) &&
        backend !== main.backend &&
        lacks(fallback, "fallback", "model")
      ) {
        report("C173", {
          at,
          message: `${name} changes the backend, so it needs a model: in that backend's own spelling.`,
        });
      }
      const message = backend && !node.declaration.broken && crossingProblem(node, defaults, main.backend, backend);
      if (message) report("C176", { at, message });
    }
  },
});

import type { BotNode } from "../../../../model/graph";
import { isAgentOrJudge } from "../../../../model/nodes";
import { codemodeOf, type Defaults, defaultsOf, interactionOf, setLine } from "../../../../model/settings";
import type { Unit } from "../../../../model/unit";
import { type Holder, propertyOf, textAt, textsOf } from "../../../../syntax/properties";
import { listOf } from "../../../../text/words";
import { defineEngineCheck, type EngineReport } from "../../check";
import { warning } from "../../codes";
import { lacks, removal, setting } from "../lines";
import { toolOfRule } from "../settings/notations";
import { attemptsOf } from "../settings/tools";
import { gateOf, routesOf, RULE_LISTS } from "./routes";

type Report = EngineReport<"C111" | "C136" | "C167" | "C351">;

const SHELL_TOOLS = ["bash", "repl", "diagnostic_shell"];

const hasKnownMode = (holder: Holder | undefined) =>
  !propertyOf(holder, "permission") || /^(off|ask|deny)$/i.test(textAt(holder, "permission") ?? "");

/** A node's own list replaces the workflow's list of that kind. */
const rulesOf = (node: BotNode, list: (typeof RULE_LISTS)[number], defaults: Defaults) =>
  (setLine(node, list) ? textsOf(setLine(node, list)) : defaults.rules[list]).map((rule) =>
    toolOfRule(rule).toLowerCase(),
  );

function checkShellCoverage(node: BotNode, defaults: Defaults, report: Report): void {
  const [allow = [], ask = [], deny = []] = RULE_LISTS.map((list) => rulesOf(node, list, defaults));
  const siteOf = (...keys: string[]) =>
    keys.flatMap((key) => setLine(node, key)?.key.site ?? [])[0] ?? node.declaration.name.site;
  const bounded = [...ask, ...deny];
  const declared = propertyOf(node, "tools");
  const callable = SHELL_TOOLS.filter((tool) => !declared || textsOf(declared).includes(tool));
  const open = callable.filter(
    (tool) => !bounded.some((rule) => rule === tool || rule === "class:shell" || rule.includes("*")),
  );
  const wide = allow.find((rule) => rule.startsWith("class:") && !ask.includes(rule));
  if (bounded.length > 0 && open.length > 0) {
    const message = `No deny or ask rule covers ${listOf(open)}, with which this node can run commands.`;
    report("C167", { at: siteOf("deny", "ask"), message, note: "The rule class:shell covers every such tool." });
  } else if (wide) {
    report("C167", {
      at: siteOf("allow"),
      message: `Allowing ${wide} also allows the tools that later engines add to it.`,
    });
  }
}

function checkSandboxedGate(
  node: BotNode,
  backends: readonly (string | undefined)[],
  defaults: Defaults,
  report: Report,
): void {
  const at = propertyOf(node, "permission")?.key.site ?? node.declaration.name.site;
  const external = backends.find((backend) => backend === "grok" || backend === "kimi");
  const asks = gateOf(node, defaults) === "ask" || rulesOf(node, "ask", defaults).length > 0;
  if (external) {
    report("C136", {
      at,
      message: `${external} enforces permissions from the host, so in a sandbox this node is refused.`,
    });
  } else if (backends.includes("claw") && asks && setLine(node, "tools")) {
    report("C136", {
      at,
      message: "In a sandbox claw cannot stop to ask about a tool, so this node is refused there.",
    });
  }
}

/** Beside `tools:`, each of these settings makes the runtime add some. */
const hasNoToolOnClaw = (node: BotNode, defaults: Defaults) =>
  lacks(node, node.kind, "tools", "mcp", "capabilities", "memory") &&
  !defaults.hasMcp &&
  defaults.capabilities.length === 0 &&
  interactionOf(node, defaults) === "none" &&
  (codemodeOf(node) ?? defaults.codemode) !== "on";

function checkNode(node: BotNode, report: Report, unit: Unit): void {
  const defaults = defaultsOf(unit);
  if (!isAgentOrJudge(node) || node.declaration.broken || !defaults.whole) return;
  if (!gateOf(node, defaults)) {
    for (const line of RULE_LISTS.flatMap((list) => setLine(node, list) ?? [])) {
      report("C111", {
        at: line.key.site,
        message: `These ${line.key.text} rules are never consulted, because the node's permission is off.`,
        remedies: () => [setting(node.declaration, "permission", "deny"), removal(line)],
      });
    }
    return;
  }
  const backends = routesOf(node, defaults).map(({ backend }) => backend);
  if (defaults.sandbox !== "none") checkSandboxedGate(node, backends, defaults, report);
  if (!backends.includes("claw")) return;
  checkShellCoverage(node, defaults, report);
  const [rules] = RULE_LISTS.flatMap((list) => setLine(node, list) ?? []);
  if (rules && hasNoToolOnClaw(node, defaults)) {
    const message = "On claw this node has no tool to call, so its rules decide nothing. A rule does not grant a tool.";
    report("C351", { at: rules.key.site, message });
  }
}

/** Makes tool calls that pass the gate: an agent, a judge, or a tool whose recovery can start an agent. */
const isReader = (node: BotNode) =>
  isAgentOrJudge(node) || (textAt(node, "policy") === "recover" && attemptsOf(node, "max_agent_attempts") > 0);

function whyUnread(readers: readonly BotNode[], list: string, defaults: Defaults): string | undefined {
  if (readers.length === 0) return "no node lets a model call tools";
  if (!readers.some((node) => gateOf(isAgentOrJudge(node) ? node : undefined, defaults)))
    return "permission is off for every node";
  return readers.every((node) => setLine(node, list))
    ? "every node has a list of its own, which replaces them"
    : undefined;
}

function checkWorkflowLists(unit: Unit, report: Report): void {
  const lines = RULE_LISTS.flatMap((list) => setLine(unit.settings, list) ?? []);
  if (lines.length === 0 || !unit.complete || !defaultsOf(unit).whole) return;
  const nodes = [...unit.nodes.values()];
  if (![unit.settings, ...nodes].every(hasKnownMode) || nodes.some(({ declaration }) => declaration.broken)) return;
  for (const line of lines) {
    const reason = whyUnread(nodes.filter(isReader), line.key.text, defaultsOf(unit));
    const message = `These ${line.key.text} rules are never consulted, because ${reason}.`;
    if (reason) report("C111", { at: line.key.site, message, remedies: () => [removal(line)] });
  }
}

export const permissionChecks = defineEngineCheck({
  codes: {
    C111: warning("An `allow:`, `ask:` or `deny:` list is never consulted."),
    C136: warning("A node's backend cannot enforce its permission gate in a sandbox."),
    C167: warning("On `claw`, the permission rules leave a shell tool open, or allow a whole class of tools."),
    C351: warning("A node has permission rules of its own, and no tool to call on `claw`."),
  },
  checkNode,
  check: checkWorkflowLists,
});

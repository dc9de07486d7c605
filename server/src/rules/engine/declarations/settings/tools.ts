import { basename } from "pathe";
import { toolBodiesOf } from "../../../../model/bodies";
import type { BotNode } from "../../../../model/graph";
import { type Defaults, defaultsOf, setLine, settledText } from "../../../../model/settings";
import { byDefault } from "../../../../render/vars";
import { itemsOf, linesOf, propertyOf, textAt, textOf } from "../../../../syntax/properties";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { firstHere, lacks, removal, repeatsIn, setting } from "../lines";
import { isOtherThan, presenceCheck } from "./presence";

const RECIPES = ["command", "script", "action"];

export const toolPropertyChecks = presenceCheck([
  {
    code: "C004",
    kinds: ["tool"],
    keys: RECIPES,
    lacking: "has nothing to run: give it a command:, a script: or an action:.",
    ...error("A tool has no `command:`, `script:` or `action:`."),
  },
  {
    code: "C004",
    kinds: ["tool"],
    keys: ["language"],
    when: (node) => lacks(node, "tool", "script") && !lacks(node, "tool", ...RECIPES),
    having: "is only for a script:. A command: always runs under bash.",
    ...error("Or it has `language:` and no script."),
  },
  {
    code: "C004",
    kinds: ["tool"],
    keys: ["env_expansion"],
    when: (node) => lacks(node, "tool", "command", "script", "postcondition") && !lacks(node, "tool", "action"),
    having: "is only for a command: or a script:.",
    ...error("Or it has `env_expansion:` and no body."),
  },
  {
    code: "C112",
    kinds: ["tool"],
    keys: ["permission"],
    when: (node) => /^(ask|deny)$/i.test(textAt(node, "permission") ?? ""),
    having: "gates what a model may call, so on a tool it guards nothing.",
    ...warning("A tool has `permission: ask` or `deny`, which does nothing there."),
  },
]);

export const attemptsOf = (tool: BotNode, key: "max_repair_attempts" | "max_agent_attempts"): number =>
  Number(textAt(tool, "recovery", key) ?? 0);

type RecoveryReport = EngineReport<"C104" | "C105" | "C106" | "C179" | "C352">;

function checkRecovery(node: BotNode, defaults: Defaults, report: RecoveryReport): void {
  const hasContent =
    attemptsOf(node, "max_repair_attempts") + attemptsOf(node, "max_agent_attempts") > 0 ||
    ["model", "agent_tools"].some((key) => setLine(node, "recovery", key));
  const recovery = hasContent ? propertyOf(node, "recovery") : undefined;
  const policy = textAt(node, "policy") === "recover" ? propertyOf(node, "policy") : undefined;
  const at = (policy ?? recovery)?.key.site;
  if (!at) return;
  const postcondition = settledText(node, "postcondition")?.trim();
  if (lacks(node, "tool", "postcondition")) {
    report("C104", { at, message: "Recovery needs a postcondition:, which tells whether a repair has worked." });
  } else if (postcondition && ["command", "script"].some((key) => settledText(node, key)?.trim() === postcondition)) {
    report("C105", {
      at,
      message: "This tool is its own postcondition, so recovery would let a model work on the check itself.",
    });
  }
  if (recovery && isOtherThan(node, "policy", "recover")) {
    report("C106", {
      at: recovery.key.site,
      message: "recovery is ignored unless the policy is recover.",
      remedies: () => [setting(node.declaration, "policy", "recover"), removal(recovery)],
    });
  }
  if (policy && attemptsOf(node, "max_agent_attempts") === 0 && toolBodiesOf(node).some(({ namesTool }) => namesTool)) {
    report("C179", {
      at,
      message: "A call of a named tool has no text to repair, so without max_agent_attempts nothing recovers it.",
    });
  }
  const isOnClaw = defaults.whole && byDefault(defaults.backend ?? "") === "claw";
  const startsAgent = policy && recovery && attemptsOf(node, "max_agent_attempts") > 0;
  if (startsAgent && isOnClaw && defaults.codemode !== "on" && lacks(recovery, "recovery", "agent_tools")) {
    report("C352", {
      at: recovery.key.site,
      message: "With no agent_tools:, the recovery agent has no tool on claw, so it can repair nothing.",
    });
  }
}

export const toolChecks = defineEngineCheck({
  codes: {
    C004: error("Or it has more than one of `command:`, `script:` and `action:`."),
    C104: error("A tool asks for recovery and has no `postcondition:`."),
    C105: error("A tool asks for recovery, and its body is the same as its postcondition."),
    C106: warning("A tool has `recovery:` settings and its policy is not `recover`."),
    C179: warning("A tool that calls a named tool has `policy: recover` and no `max_agent_attempts:`."),
    C318: error("Two deliverables of a node have the same file name."),
    C352: warning("A tool's recovery starts an agent on `claw`, and gives it no `agent_tools:`."),
  },
  checkNode(node, report, unit) {
    const deliverables = itemsOf(propertyOf(node, "deliverables")).filter((item) => textOf(item));
    for (const { first, later } of repeatsIn(deliverables, (item) => basename(textOf(item) ?? ""))) {
      const message = "Deliverables are kept by their file name, and another of this node has the same one.";
      report("C318", { at: later.site, message, related: firstHere(first.site) });
    }
    if (node.kind !== "tool") return;
    const [first, ...others] = linesOf(node).filter(
      (line) => RECIPES.includes(line.key.text) && line === setLine(node, line.key.text),
    );
    for (const line of others) {
      const message = `A tool runs one thing, and this one has both ${first?.key.text}: and ${line.key.text}:.`;
      report("C004", { at: line.key.site, message, remedies: () => [removal(line)] });
    }
    // An action may not recover at all, which is reported with the actions.
    if (!setLine(node, "action")) checkRecovery(node, defaultsOf(unit), report);
  },
});

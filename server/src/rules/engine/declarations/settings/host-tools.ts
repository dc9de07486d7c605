import { toolBodiesOf } from "../../../../model/bodies";
import type { BotNode } from "../../../../model/graph";
import { isAgentOrJudge } from "../../../../model/nodes";
import { defaultsOf } from "../../../../model/settings";
import type { Value } from "../../../../syntax/ast";
import { itemsOf, propertyOf, textOf, textsOf } from "../../../../syntax/properties";
import { listOf } from "../../../../text/words";
import { defineEngineCheck } from "../../check";
import { warning } from "../../codes";

/** The tools that the engine serves itself, by the capability that opens them. */
const HOST_TOOLS = Object.entries({
  "board.read": ["get_issue", "list_issues", "list_labels"],
  "board.create": ["create_issue"],
  "board.move": ["transition_issue"],
  "board.assign": ["assign_issue", "set_bot"],
  "board.label": ["add_labels", "remove_labels", "set_labels"],
  "board.comment": ["comment_issue"],
  "board.close": ["close_issue"],
  "watch.subscribe": ["subscribe"],
  "watch.unsubscribe": ["unsubscribe"],
  "runs.read": ["run_events", "run_get", "runs_list"],
});

const QUALIFIED = /^mcp(?:\.|__)iterion_([a-z]+)(?:\.|__)(.+)$/;

/** None for a tool that is not the engine's, and all those of a family for `mcp.iterion_board.*`. */
export function capabilitiesOpening(tool: Value | undefined): string[] {
  const written = textOf(tool)?.trim() ?? "";
  const [, family, name = written] = QUALIFIED.exec(written) ?? [];
  return HOST_TOOLS.flatMap(([capability, tools]) =>
    (name === "*" ? capability.startsWith(`${family}.`) : tools.includes(name)) ? [capability] : [],
  );
}

/** The `command:` of a tool, if it is one word. */
export const calledToolOf = (node: BotNode): Value | undefined =>
  toolBodiesOf(node).find(({ namesTool }) => namesTool)?.property.value;

export const hostToolChecks = defineEngineCheck({
  codes: { C328: warning("A node names a board, watch or runs tool, and lacks the capability that opens it.") },
  checkNode(node, report, unit) {
    const defaults = defaultsOf(unit);
    if (node.declaration.broken || !defaults.whole) return;
    const own = propertyOf(node, "capabilities");
    const granted = own ? textsOf(own) : defaults.capabilities;
    // A name with no server before it may be that of another server's tool.
    const hasServers = defaults.hasMcp || propertyOf(node, "mcp") !== undefined;
    const tools = isAgentOrJudge(node)
      ? itemsOf(propertyOf(node, "tools"))
      : [calledToolOf(node), ...itemsOf(propertyOf(node, "recovery", "agent_tools"))];
    for (const tool of tools) {
      const name = textOf(tool)?.trim() ?? "";
      const lacking = capabilitiesOpening(tool).filter((capability) => !granted.includes(capability));
      if (!tool || lacking.length === 0 || (hasServers && !QUALIFIED.test(name))) continue;
      report("C328", {
        at: tool.site,
        message: `${name} is dropped or refused, because the node's capabilities lack ${listOf(lacking)}.`,
        note: own && "The node's own list of capabilities replaces the workflow's.",
      });
    }
  },
});

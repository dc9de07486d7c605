import { backendOf, isCliBackend } from "../../../flow/roles";
import type { BotNode } from "../../../model/graph";
import { isAgentOrJudge } from "../../../model/nodes";
import type { Unit } from "../../../model/unit";
import { isTrue, propertyOf, textsOf } from "../../../syntax/properties";

/** The tools that the engine knows to leave the workspace alone. It takes any other for a writer. */
const HARMLESS_TOOL =
  /^(?:read_file|read_image|glob|grep|web_fetch|git_diff|git_status|list_files|search_codebase|tree|todo_write|ask_user(?:_async)?|await_answers|mcp.+iterion.+)$/;

/** Whether the engine refuses to run a node beside another that writes. `isCopy` is for a `fan_out_each`. */
export function mayWrite(unit: Unit, node: BotNode, isCopy: boolean): boolean {
  if (node.kind === "tool") return !(isCopy && isTrue(node, "parallel_safe"));
  if (node.kind === "subbot") return !isTrue(node, "isolated");
  if (!isAgentOrJudge(node) || isTrue(node, "readonly")) return false;
  const tools = propertyOf(node, "tools");
  if (isTrue(node, "full_access") || (!tools && isCliBackend(backendOf(unit, node)))) return true;
  return textsOf(tools).some((tool) => !HARMLESS_TOOL.test(tool));
}

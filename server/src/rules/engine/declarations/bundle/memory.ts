import { FILE_WRITER, SHELL_TOOL } from "../../../../flow/heuristics/words";
import { backendOf, ownName } from "../../../../flow/roles";
import type { BotNode } from "../../../../model/graph";
import { agentsAndJudges } from "../../../../model/nodes";
import { skillPagesOf } from "../../../../model/skills";
import type { Unit } from "../../../../model/unit";
import { isTrue, itemsOf, propertyOf, textAt, textOf, textsOf } from "../../../../syntax/properties";
import { defineEngineCheck } from "../../check";

const TEACHES_MEMORY = /\bmemory_write\b/i;

/** Or may, on a backend that brings its own tools or that we do not know. */
function canKeepNotes(unit: Unit, node: BotNode): boolean {
  const tools = propertyOf(node, "tools");
  const backend = backendOf(unit, node) ?? "";
  if (node.declaration.broken || (backend !== "claw" && !(tools && /^(?:claude_code|codex)$/.test(backend))))
    return true;
  if ((textAt(node, "auto_memory") ?? textAt(unit.settings, "auto_memory")) === "on") return true;
  if (isTrue(node, "memory", "enabled") && textAt(node, "memory", "write") !== "false") return true;
  return textsOf(tools).some((tool) => SHELL_TOOL.test(tool) || FILE_WRITER.test(tool));
}

export const memoryChecks = defineEngineCheck({
  codes: { C274: { severity: "warning", summary: "A skill teaches `memory_write`, and no node has a way to write." } },
  check(unit, report) {
    const nodes = agentsAndJudges(unit);
    if (nodes.length === 0 || nodes.some((node) => canKeepNotes(unit, node))) return;
    const [skill] = [...skillPagesOf(unit)].find(([, { text }]) => TEACHES_MEMORY.test(text)) ?? [];
    const entry = nodes.flatMap((node) => itemsOf(propertyOf(node, "skills"))).find((item) => textOf(item) === skill);
    const node = nodes[0] as BotNode;
    if (skill === undefined) return;
    report("C274", {
      at: entry?.site ?? node.declaration.name.site,
      message: `The skill ${skill} teaches memory_write, but ${nodes.length > 1 ? "no node has a" : `${ownName(node)} has no`} memory: block, so nothing survives the run.`,
    });
  },
});

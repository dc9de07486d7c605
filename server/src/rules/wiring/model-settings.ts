import { FILE_WRITER } from "../../flow/heuristics/words";
import { orItsDefault } from "../../model/settings";
import { backendOf, ownName } from "../../flow/roles";
import type { BotNode } from "../../model/graph";
import { isAgentOrJudge } from "../../model/nodes";
import { isTrue, itemsOf, propertyOf, textAt, textOf, textsOf } from "../../syntax/properties";
import { replace } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { sourceOf } from "../../text/site";
import { removeLines } from "../edits/lines";
import { setProperty } from "../edits/properties";
import { defineRule } from "../rule";
import { agent } from "./examples";

// Settings of a model that the engine accepts, and that cannot work.

const standIn = (model: string) =>
  `schema answer:\n  proceed: bool\n\nhuman confirm:\n  interaction: llm\n  model: "${model}"\n  output: answer\n`;

export const bareModel = defineRule({
  id: "wiring/bare-model",
  severity: "error",
  certainty: "decided",
  summary: "The model that stands in for a person has no provider.",
  why: "A human node has no backend to supply one. The run dies when it first gets there, which is often on the rare path that escalates.",
  mend: "Write `provider/model`.",
  examples: () => ({
    flagged: [standIn("gpt-5.5"), standIn("${M:-claude-opus-5}")],
    quiet: [standIn("openai/gpt-5.5"), standIn("${M}")],
  }),
  checkNode(node, report) {
    if (node.kind !== "human" || !/^llm(?:_or_human)?$/.test(textAt(node, "interaction") ?? "")) return;
    for (const value of ["model", "interaction_model"].flatMap((key) => propertyOf(node, key)?.value ?? [])) {
      const model = orItsDefault(textOf(value));
      if (!model || /[/$]|\{\{/.test(model)) continue;
      const provider = model.startsWith("claude-") ? "anthropic" : model.startsWith("gpt-") && "openai";
      const whole = `${provider}/${model}`;
      const edit = replace(
        value.site,
        value.kind === "string" ? sourceOf(value.site).replace(model, whole) : `"${whole}"`,
      );
      report({
        at: value.site,
        message: `${model} names no provider, so the run dies when it gets to ${ownName(node)}.`,
        remedies: () => (provider ? [suggestion(`Write ${whole}`, "The engine can call the model.", [edit])] : []),
      });
    }
  },
});

const granted = (...tools: string[]) => agent("backend: claw", 'model: "a/m"', "capabilities: [board.read]", ...tools);

export const inertCapability = defineRule({
  id: "wiring/inert-capability",
  severity: "warning",
  certainty: "decided",
  summary: "A node on `claw` has a capability and no tools.",
  why: "A capability's tools are added only to a list that is not empty. The model can call nothing, and answers anyway.",
  mend: "List one harmless tool, or drop the capability.",
  examples: () => ({ flagged: [granted()], quiet: [granted("tools: [glob]")] }),
  checkNode(node, report, unit) {
    if (!isAgentOrJudge(node) || node.declaration.broken || backendOf(unit, node) !== "claw") return;
    const [own, tools] = [propertyOf(node, "capabilities"), propertyOf(node, "tools")];
    const capability = textsOf(own ?? propertyOf(unit.settings, "capabilities")).find((name) =>
      /^(?:board\.|runs\.read$)/.test(name),
    );
    const asks = (textAt(node, "interaction") ?? textAt(unit.settings, "interaction") ?? "none") !== "none";
    if (!capability || asks || itemsOf(tools).length > 0 || propertyOf(node, "mcp")) return;
    report({
      at: (own ?? tools)?.site ?? node.declaration.name.site,
      message: `${ownName(node)} lists no tool, so ${capability} adds none and the model can call nothing.`,
      remedies: () => [
        suggestion("List the tool glob", "The capability's tools are added beside it.", [
          setProperty(node.declaration, "tools", "[glob]"),
        ]),
      ],
    });
  },
});

const TAKES_WRITERS_AWAY = /^(?:claude_code|codex|pi)$/;

const writerAmong = (node: BotNode) =>
  itemsOf(propertyOf(node, "tools")).find((item) => FILE_WRITER.test(textOf(item) ?? ""));

function dropReadonly(node: BotNode) {
  const line = propertyOf(node.declaration, "readonly");
  const changes = "It can write, and may no longer run in parallel with another writer.";
  return line ? [suggestion("Drop readonly", changes, [removeLines(line.site)])] : [];
}

const reader = (...lines: string[]) => agent("backend: claude_code", "readonly: true", ...lines);

export const readonlyWriter = defineRule({
  id: "wiring/readonly-writer",
  severity: "warning",
  certainty: "decided",
  summary: "A `readonly` node lists a tool that writes files.",
  why: "`claude_code`, `codex` and `pi` take the tool away. The other backends ignore the flag, so the node writes while the engine runs it beside others as harmless.",
  mend: "Remove the tool or the flag.",
  examples: () => ({
    flagged: [reader("tools: [read_file, write_file]")],
    quiet: [reader("tools: [read_file, bash]")],
  }),
  checkNode(node, report, unit) {
    const tool = isAgentOrJudge(node) && isTrue(node, "readonly") ? writerAmong(node) : undefined;
    if (!tool) return;
    const backend = backendOf(unit, node);
    const outcome = TAKES_WRITERS_AWAY.test(backend ?? "")
      ? `${backend} takes ${textOf(tool)} away`
      : `it either loses ${textOf(tool)} or writes while the engine takes it for harmless`;
    report({
      at: tool.site,
      message: `${ownName(node)} is readonly, so ${outcome}.`,
      remedies: () => dropReadonly(node),
    });
  },
});

export const readonlyDeliverable = defineRule({
  id: "wiring/readonly-deliverable",
  severity: "warning",
  certainty: "suspected",
  summary: "A `readonly` node must deliver a file.",
  why: "The flag takes away its means: `codex` and `pi` cannot write at all, and `claude_code` keeps only its shell.",
  mend: "Drop the flag, or return the text and let a tool save it.",
  examples: () => ({
    flagged: [reader('deliverables: ["out.csv"]')],
    quiet: [agent("backend: claude_code", 'deliverables: ["out.csv"]')],
  }),
  checkNode(node, report, unit) {
    const [file] = isTrue(node, "readonly") ? itemsOf(propertyOf(node, "deliverables")) : [];
    if (!file || writerAmong(node) || !TAKES_WRITERS_AWAY.test(backendOf(unit, node) ?? "")) return;
    const message = `${ownName(node)} must deliver ${textOf(file)}, but readonly takes away its tools for writing.`;
    report({ at: file.site, message, remedies: () => dropReadonly(node) });
  },
});

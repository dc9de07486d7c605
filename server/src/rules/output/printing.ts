import { type Shell, shellOf } from "../../embedded/shell/shell";
import { type ShellNode } from "../../embedded/shell/tree";
import { type Emitter, emittersOf } from "../../flow/tools/emitters";
import { isFailingExit, siblingOf } from "../../flow/tools/status";
import { isShell, type ToolBody } from "../../model/bodies";
import { fieldsOf, schemaOf, type Slot } from "../../model/types";
import type { Unit } from "../../model/unit";
import { propertyOf } from "../../syntax/properties";

/** The fields that a body must print as a JSON object. Undefined where plain text will do, or a postcondition prints. */
export function promisedFields(unit: Unit, body: ToolBody): ReadonlyMap<string, Slot> | undefined {
  const schema = schemaOf(unit, body.node, "output");
  if (!schema || body.namesTool || body.node.declaration.broken || propertyOf(body.node, "postcondition"))
    return undefined;
  return schema.properties.some(({ key }) => key.text !== "result") ? fieldsOf(schema) : undefined;
}

/** The shell text of a body that must print JSON, if all of it could be read. */
export function promisingShell(unit: Unit, body: ToolBody): Shell | undefined {
  const shell = isShell(body) && promisedFields(unit, body) ? shellOf(body.text) : undefined;
  return shell?.unknown.length === 0 ? shell : undefined;
}

/** What runs straight after a statement, if that is plain from the text. */
function successorOf(node: ShellNode): ShellNode | undefined {
  const { parent } = node;
  if (parent?.kind === "pipeline") return successorOf(parent);
  if (parent?.kind !== "and-or") return siblingOf(node, 1);
  const index = parent.operands.findIndex((operand) => operand === node);
  return parent.operators[index] === "&&" ? parent.operands[index + 1] : successorOf(parent);
}

/** The emitters whose text the engine reads: a node that exits non-zero fails whatever it printed. */
export const heardEmittersOf = (shell: Shell): readonly Emitter[] =>
  emittersOf(shell).filter(({ command }) => {
    const next = successorOf(command);
    return !next || !isFailingExit(next);
  });

export const followsOr = (node: ShellNode) =>
  node.parent?.kind === "and-or" &&
  node.parent.operators[node.parent.operands.findIndex((operand) => operand === node) - 1] === "||";

/** A tool for an example, with an output of these fields. */
export const withOutput = (fields: string, tool: string): string =>
  `schema report:\n  ${fields}\n\n${tool}  output: report\n`;

import type { ToolBody } from "../../model/bodies";
import { bodyScope } from "../../model/resolve";
import { json, textOrJson } from "../../model/values/format";
import type { Value } from "../../model/values/value";
import type { ReferenceHole } from "../../render/rendering";
import { commandText } from "../../render/shell-words";
import { referencesOf } from "../../syntax/strings/template";
import type { NodeValues } from "./node-values";

// The engine of June 2026 is still in use. It fills some references of a tool's body in other ways.

/** What June's engine writes for a hole, or undefined if that is the same. */
export function juneText(values: NodeValues, body: ToolBody, hole: ReferenceHole): string | undefined {
  const text = written(values, body, hole);
  return text === hole.text ? undefined : text;
}

function written(values: NodeValues, body: ToolBody, hole: ReferenceHole): string {
  const { namespace, path, raw, source } = hole.reference;
  const [name = ""] = path;
  if (namespace === "secrets") return hole.text;
  if (namespace === "run") return name === "id" ? literal(body, hole.value, raw, source) : "";
  if (namespace !== "vars" && namespace !== "input") return source;
  // June does not drill: a longer path gives the whole of the var or field.
  const { value } = values.lookup(bodyScope(body), { namespace, path: [name] });
  const then = namespace === "vars" ? values.launch.variableInJune(name) : mappedInJune(values, name);
  return literal(body, then ?? value, raw, source);
}

/** June knows no declared types, and pastes JSON into a shell script too. */
function literal({ field }: ToolBody, value: Value | undefined, raw: boolean, source: string): string {
  if (field === "script") return (raw ? textOrJson : json)(value ?? null);
  return commandText(value, undefined, raw) ?? source;
}

/** June drops the text around a reference, does not drill into a field, and leaves two references as written. */
function mappedInJune(values: NodeValues, field: string): Value | undefined {
  const mapping = values.read("input", field)?.mapping;
  const [reference, second] = mapping ? referencesOf(mapping.text) : [];
  if (!mapping || !reference) return undefined;
  if (second) return mapping.text.text;
  const { namespace, path } = reference;
  const drills = namespace === "outputs" && values.unit.nodes.has(path[0] ?? "");
  return values.lookup(mapping, { namespace, path: drills ? path.slice(0, 2) : path }).value;
}

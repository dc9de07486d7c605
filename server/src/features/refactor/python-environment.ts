import { type Assignment, isText, piecesOf } from "../../embedded/shell/tree";
import type { ToolBody } from "../../model/bodies";
import { mappingsOf } from "../../model/graph";
import { bodyScope, typeNamedBy } from "../../model/resolve";
import { varOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { loneReference, type Reference } from "../../syntax/strings/template";
import { type Refusal, refuse } from "../../text/remedy";

// What `NAME=value python3 …` supplied, as lines of Python.

export interface Variable {
  readonly name: string;
  readonly pieces: readonly (string | Reference)[];
  /** The Python statement that sets it. */
  readonly line: string;
}

/** These act while the interpreter is found or starts, before any line could set them. */
const READ_AT_START = /^(?:PYTHON|LC_|LD_|DYLD_)|^(?:PATH|HOME|LANG|LANGUAGE|TZ|VIRTUAL_ENV)$/;

/** The schema does not convert an input, so its type is that of what the edges map. */
function isMappedAsText(unit: Unit, { node }: ToolBody, [key, ...deeper]: readonly string[]): boolean {
  const isEntry = node.name === unit.entry;
  const edges = unit.incoming(node.name);
  const entries = edges.flatMap((edge) =>
    mappingsOf(edge).flatMap((entry) => (entry.key.text === key ? { edge, entry } : [])),
  );
  const areTexts = entries.every(({ edge, entry: { value } }) => {
    const lone = value?.kind === "string" ? loneReference(value.value) : undefined;
    return !lone || typeNamedBy(unit, { edge, place: "mapping", field: "with" }, lone) === "string";
  });
  return deeper.length === 0 && areTexts && (isEntry ? varOf(unit, key)?.type === "string" : entries.length > 0);
}

/** A Python expression for the text that the shell was given, where the two are sure to agree. */
function expressionFor(unit: Unit, body: ToolBody, reference: Reference): string | undefined {
  const { namespace, path, source } = reference;
  if (namespace === "input") return isMappedAsText(unit, body, path) ? source : undefined;
  const type = namespace === "each" ? undefined : typeNamedBy(unit, bodyScope(body), reference);
  if (type === "int" && (namespace === "vars" || namespace === "loop")) return `str(${source})`;
  return type === "string" ? source : undefined;
}

export function variableOf(unit: Unit, body: ToolBody, assignment: Assignment): Variable | Refusal {
  const { name, value, append, indexed, elements } = assignment;
  const because = (reason: string) => refuse("environment", `A script cannot set ${name} as the shell did: ${reason}.`);
  if (READ_AT_START.test(name)) return because("it counts before Python starts");
  const hasTilde = value.parts.some((part) => part.kind === "literal" && part.value.includes("~"));
  if (append || indexed || elements || hasTilde) return because("the shell works out its value");

  const pieces: (string | Reference)[] = [];
  const terms: string[] = [];
  for (const piece of piecesOf(value)) {
    const reference = piece.kind === "hole" && piece.template?.kind === "reference" ? piece.template : undefined;
    if (isText(piece)) {
      pieces.push(piece.value);
      terms.push(JSON.stringify(piece.value));
      continue;
    }
    if (!reference || reference.raw || piece.parent !== value) return because("the shell works out its value");
    const term = expressionFor(unit, body, reference);
    if (term === undefined) return because(`${reference.source} is not known to be a string`);
    pieces.push(reference);
    terms.push(term);
  }
  return { name, pieces, line: `os.environ["${name}"] = ${terms.join(" + ") || '""'}` };
}

/** A command passes a missing value on as written. A script gets `null`, at which Python stops. */
export const mayBeMissing = (unit: Unit, { pieces }: Variable): boolean =>
  pieces.some((piece) => {
    if (typeof piece === "string" || ["run", "loop", "secrets"].includes(piece.namespace)) return false;
    return piece.namespace !== "vars" || !varOf(unit, piece.path[0])?.declaration.default;
  });

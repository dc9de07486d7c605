import { MODEL_INTERACTIONS } from "../../../../model/nodes";
import { factsInPassages, inPassages, type Passage } from "../../../../model/passages";
import { type Read, readsOf, siteOfRead } from "../../../../model/reads";
import { routerModeOf } from "../../../../model/routers";
import { fieldOf, type TypeName } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import { textAt } from "../../../../syntax/properties";
import { type Namespace, NAMESPACES, templateOf } from "../../../../syntax/strings/template";
import type { MappedText } from "../../../../text/mapped-text";
import { memo } from "../../../../text/memo";
import type { Site } from "../../../../text/site";
import type { Finding } from "../../../finding";

/** The engine resolves none of the references in a text that has a C004. */
export const isWellFormed = memo((text: MappedText): boolean =>
  templateOf(text).every(({ kind }) => kind !== "malformed" && kind !== "parameter"),
);

function usesPrompt({ node, field }: Passage): boolean {
  if (node?.kind === "router") return routerModeOf(node) === "llm";
  if (node?.kind === "human" && field === "system")
    return MODEL_INTERACTIONS.includes(textAt(node, "interaction") ?? "");
  return node !== undefined;
}

/** The namespaces whose references the engine resolves in a passage when it compiles. */
function checkedNamespaces(passage: Passage): "all" | readonly Namespace[] {
  const { place, field, edge, text } = passage;
  if (edge?.syntax.broken || (place !== "expression" && !isWellFormed(text))) return [];
  if (place === "prompt") return usesPrompt(passage) ? "all" : [];
  if (place === "tool-body" || place === "params" || place === "mapping" || field === "expr") return "all";
  if (!edge) return [];
  if (field === "when") return edge.syntax.when?.kind === "expression" ? ["loop", "run"] : [];
  return field === "foreach" ? [] : ["vars", "outputs"];
}

export const checkedReadsOf = memo((passage: Passage): readonly Read[] => {
  const namespaces = checkedNamespaces(passage);
  const isChecked = ({ namespace, path }: Read) =>
    path.length > 0 && (namespaces === "all" || namespaces.includes(namespace));
  return readsOf(passage).filter(isChecked);
});

const byNamespace = new Map(
  NAMESPACES.map((namespace) => [
    namespace,
    inPassages((passage) => checkedReadsOf(passage).filter((read) => read.namespace === namespace)),
  ]),
);

/** The reads of one namespace that the engine resolves when it compiles. Each has at least one part in its path. */
export const checkedReads = (unit: Unit, namespace: Namespace): readonly Read[] =>
  byNamespace.get(namespace)?.(unit) ?? [];

/** What `pick` makes of those reads. It must not hold the unit. */
export const pickedFromReads = <Item>(namespace: Namespace, pick: (unit: Unit, read: Read) => Item | undefined) =>
  factsInPassages((unit, passage) => {
    const items: Item[] = [];
    for (const read of checkedReadsOf(passage)) {
      const item = read.namespace === namespace ? pick(unit, read) : undefined;
      if (item !== undefined) items.push(item);
    }
    return items;
  });

/** One part of a read's path, or the whole read if that part is absent or empty. */
export const partOfRead = (read: Read, index: number): Site => siteOfRead(read, read.path[index] ? index : undefined);

export const aboutOf = ({ node, edge }: Passage): Finding["about"] => node ?? edge;

/** The type to declare a name with, from how it is read. */
export function likelyTypeOf(unit: Unit, read: Read): TypeName {
  const { edge, node, field, property, text } = read.passage;
  if (field === "cap" || field === "sized_by") return "int";
  const isWhole = read.start === 0 && read.end === text.text.length;
  const key = property?.key.text;
  const receiver = edge ? fieldOf(unit, unit.nodes.get(edge.to), "input", key) : fieldOf(unit, node, "output", key);
  const type = isWhole && (edge || field === "expr") ? receiver?.type : undefined;
  return type === undefined || type === "file" ? "string" : type;
}

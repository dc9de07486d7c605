import { query } from "../incremental/query";
import { textAt } from "../syntax/properties";
import { type Namespace, templateOf } from "../syntax/strings/template";
import type { MappedText } from "../text/mapped-text";
import { MODEL_INTERACTIONS } from "./nodes";
import { inPassages, type Passage } from "./passages";
import { type Read, readsOf } from "./reads";
import { routerModeOf } from "./routers";
import type { Unit } from "./unit";

/** The engine resolves none of the references in a text that has a C004. */
export const isWellFormed = query((text: MappedText): boolean =>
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

export const checkedReadsOf = query((passage: Passage): readonly Read[] => {
  const namespaces = checkedNamespaces(passage);
  const isChecked = ({ namespace, path }: Read) =>
    path.length > 0 && (namespaces === "all" || namespaces.includes(namespace));
  return readsOf(passage).filter(isChecked);
});

const allCheckedReads = inPassages(checkedReadsOf);

/** The reads of one namespace that the engine resolves when it compiles. Each has at least one part in its path. */
export const checkedReads = query((unit: Unit, namespace: Namespace): readonly Read[] =>
  allCheckedReads(unit).filter((read) => read.namespace === namespace),
);

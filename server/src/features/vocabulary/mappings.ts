import { dirname } from "pathe";
import type { BotNode } from "../../model/graph";
import { passagesOfNode } from "../../model/passages";
import { readsOf } from "../../model/reads";
import { resolve } from "../../model/resolve";
import { isUnreadable, leaves } from "../../model/sources";
import { subbotPath } from "../../model/subbots";
import { fieldOf, type Slot, varOf } from "../../model/types";
import { Unit } from "../../model/unit";
import type { CodeToken } from "./code-lines";
import { nodeTitle } from "./describe";
import { edgeAt } from "./edges";
import { ownKey } from "./keys";
import { inputFields, namesOf, outputFields, varTerms } from "./names";
import { keyOf, type Place } from "./place";
import { botCode, distinct, paragraphs, type Term, unoffered } from "./term";
import { slotValues } from "./values";

// The entries of a `with { … }`: on an edge, in a `use` and in a subbot.

/** The fields that a node reads, whether or not a schema declares them. */
function fieldsReadBy(unit: Unit, node: BotNode): Term[] {
  return passagesOfNode(unit, node)
    .flatMap(readsOf)
    .filter((read) => read.path[0] && resolve(unit, read.passage, read).kind === "input")
    .map(({ path: [name = ""] }) => ({
      name,
      kind: "field",
      explain: () => paragraphs(botCode(`input.${name}`), `Read by ${nodeTitle(node)}.`),
    }));
}

/** A child is read only inside the folder that holds this bot's own. */
function childOf({ snapshot, unit, node }: Place): Unit | undefined {
  const path = node && subbotPath(node.declaration);
  const file = path?.endsWith(".bot") && !leaves(snapshot, dirname(unit.folder), path) && snapshot.source(path);
  return file && !isUnreadable(file) ? Unit.of(snapshot, file) : undefined;
}

function keysAt(place: Place): Term[] {
  const { unit, before } = place;
  const edge = edgeAt(place);
  if (edge) return edge.target ? [...inputFields(unit, edge.target), ...fieldsReadBy(unit, edge.target)] : [];
  if (keyOf({ tokens: before }) === "use") {
    return namesOf({ ...place, group: unit.groups.get(before[1]?.text ?? "") }, "group-param");
  }
  const child = childOf(place);
  return child ? varTerms(child) : [];
}

function slotAt(place: Place, key: string): Slot | undefined {
  const child = childOf(place);
  return child ? varOf(child, key) : fieldOf(place.unit, edgeAt(place)?.target, "input", key);
}

/** The fields of the source's output, each as a whole value. */
function sourceValues(place: Place): Map<string, Term> {
  const edge = edgeAt(place);
  return new Map(
    outputFields(place.unit, edge?.source).map((field) => {
      const name = `"{{outputs.${edge?.sourceName}.${field.name}}}"`;
      return [field.name, { ...field, name }];
    }),
  );
}

/** `entries` are the tokens between the brace and the cursor. */
export function mappingTerms(place: Place, entries: readonly CodeToken[]): Term[] {
  if (entries.at(-1)?.text === ":") {
    const key = entries.at(-2)?.text ?? "";
    const choices = slotValues(place, slotAt(place, key));
    if (place.string) return choices;
    const fields = [...sourceValues(place)].map(([name, term]): Term =>
      name === key ? { ...term, offer: "first" } : term,
    );
    return [...fields, ...choices];
  }
  if (place.string) return [];

  const keysIn = (tokens: readonly CodeToken[]) => tokens.filter((_, index) => tokens[index + 1]?.text === ":");
  const mapped = new Set([...keysIn(entries), ...keysIn(place.after)].map(({ text }) => text));
  const values = sourceValues(place);
  const keys = keysAt(place).map((term): Term => {
    if (mapped.has(term.name)) return unoffered(term);
    if (place.after[0]?.text === ":") return term;
    return { ...term, snippet: `${term.name}: ${values.get(term.name)?.name ?? '"$1"'}` };
  });
  return distinct([...keys, ...ownKey(place, "An entry of this `with`.")]);
}

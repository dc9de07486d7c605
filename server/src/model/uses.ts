import { query } from "../incremental/query";
import type { Declaration } from "../syntax/ast";
import type { Item } from "../syntax/items";
import { describedLines } from "../syntax/properties";
import { literalsIn } from "../syntax/strings/literals";
import type { MappedText } from "../text/mapped-text";
import { inDeclarations, inEdges } from "./lists";
import { inPassages } from "./passages";
import { readsOf } from "./reads";
import type { Unit } from "./unit";

/** The value of an unknown property may be a name of either sort. */
const namesIn = query((declaration: Declaration) =>
  describedLines(declaration).flatMap(({ property: { value }, spec }) =>
    value?.kind === "word" && (!spec || spec.references)
      ? [[spec?.references, value.text.replaceAll("[]", "")] as const]
      : [],
  ),
);

const namesUsed = inDeclarations(namesIn);

/** The names that properties give where a prompt or a schema belongs, declared or not. */
export const namesUsedAs = query((unit: Unit, wanted: "prompt" | "schema"): ReadonlySet<string> => {
  const used = new Set<string>();
  for (const [sort = wanted, name] of namesUsed(unit)) if (sort === wanted) used.add(name);
  return used;
});

/** Also finds a var where the model resolves no reference: in a group that is never used, or an expression with a fault. */
export const varsMentionedIn = query(({ text }: MappedText) =>
  text.includes("vars.") ? [...text.matchAll(/vars\.([\p{L}\p{Nd}_]+)/gu)].map(([, name = ""]) => name) : [],
);

const varsMentionedBy = query((item: Item): readonly string[] => [
  ...new Set(literalsIn(item).flatMap(({ value }) => varsMentionedIn(value))),
]);

const varsInDeclarations = inDeclarations(varsMentionedBy);
const varsInEdges = inEdges(({ syntax, instance }) => (instance ? [] : varsMentionedBy(syntax)));

/** The vars that any string of the bot names. */
export const varsMentioned = query((unit: Unit) => new Set([...varsInDeclarations(unit), ...varsInEdges(unit)]));

/** The first part of each path into `vars` or `input`. It is undefined for `vars` as a whole. */
export const namesRead = inPassages((passage) =>
  readsOf(passage).flatMap(({ namespace, path }) => {
    if (namespace === "vars") return [path[0]];
    return namespace === "input" ? [path[0] ?? ""] : [];
  }),
);

import { query } from "../../incremental/query";
import { allReads, type Read } from "../../model/reads";
import type { Unit } from "../../model/unit";
import { headOf, type PathHead } from "../symbols/meanings";

/** Each path that the compiled program reads, with a group's parameters filled in, and what it starts with. */
export const compiledReads = query((unit: Unit): readonly { read: Read; head: PathHead }[] =>
  allReads(unit).map((read) => {
    const { node, edge, place, field } = read.passage;
    const scope = { node: node?.declaration, edge: edge?.syntax, group: (node ?? edge)?.instance?.group, place, field };
    return { read, head: headOf(unit, scope, read.namespace, read.path) };
  }),
);

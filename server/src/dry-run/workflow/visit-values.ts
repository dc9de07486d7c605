import { query } from "../../incremental/query";
import { nodeNamedBy } from "../../model/resolve";
import { json } from "../../model/values/format";
import { type JsonData, toJsonData } from "../../model/values/json-data";
import { isObject, type Value } from "../../model/values/value";
import { getOrAdd } from "../../text/collections";
import { givenSections } from "./replay";
import { withPath } from "./search/examples";
import type { WalkedBot, Trace, Visit } from "./trace";

/** What holds on every path, and which a node's dry run cannot work out by itself. */
const lastingSections = query(
  (program: WalkedBot) => new Map([...givenSections(program)].filter(([key]) => ["env", "workspace"].includes(key))),
);

/** The values of visits, each as a values file holds it. Visits that read the same share one. */
export class VisitValues {
  readonly all: JsonData[] = [];
  private readonly indexes = new Map<string, number>();

  indexOf(trace: Trace, visit: Visit): number {
    const values = valuesAt(trace, visit);
    return getOrAdd(this.indexes, json(values), () => this.all.push(toJsonData(values)) - 1);
  }
}

export function valuesAt({ program, launched }: Trace, { node: name, after, input, reads }: Visit): Value {
  const { unit } = program;
  let values: Value = lastingSections(program);
  const put = (path: readonly string[], value: Value | undefined) => {
    if (value !== undefined) values = withPath(values, path, value);
  };
  // A node's dry run takes an input that it is not given from an edge whose source has an output.
  if (after !== undefined) put(["outputs", after], new Map());
  if (isObject(input.value) && input.value.size > 0) put(["input"], input.value);

  for (const [{ namespace, path, passage }, { value }] of reads) {
    const [first] = path;
    if (namespace === "vars" || (namespace === "input" && passage.place === "mapping")) {
      for (const key of first === undefined ? unit.vars.keys() : [first]) {
        if (unit.vars.has(key)) put(["vars", key], launched.get(key));
      }
    } else if (namespace === "outputs" && first !== undefined) {
      const { node, parts } = nodeNamedBy(unit, { node: unit.nodes.get(name) }, path);
      if (node) put(["outputs", node.name, ...path.slice(parts)], value);
    } else if (namespace === "attachments" && first !== undefined) put([namespace, first, path[1] ?? "path"], value);
    else if (namespace === "artifacts" && passage.place === "mapping") put([namespace, ...path.slice(0, 1)], value);
    else if (namespace !== "input" && namespace !== "secrets") put([namespace, ...path], value);
  }
  return values;
}

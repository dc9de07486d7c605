import type { NodeReport } from "../../../server/src/dry-run/report";
import { merged, withNodeApart } from "./values-text";

const outcomeOf = ({ preset, values, bodies }: NodeReport) =>
  JSON.stringify([
    preset,
    values.map(({ name, value }) => [name, value]),
    bodies.map(({ rendered, shells }) => [rendered, shells]),
  ]);

/**
 * The text of a file with the panel's values written into it. Where what else it holds would change the dry run of one
 * of the nodes, that node gets the panel's values as its own: so nothing is lost, and the dry run comes back as it is.
 */
export async function savedInto(
  file: string,
  values: string,
  nodes: readonly string[],
  dryRun: (node: string, values: string) => Promise<NodeReport>,
): Promise<string> {
  let text = merged(file, values);
  for (const node of new Set(nodes)) {
    const [wanted, found] = await Promise.all([dryRun(node, values), dryRun(node, text)]);
    if (outcomeOf(wanted) !== outcomeOf(found)) text = withNodeApart(text, values, node);
  }
  return text;
}

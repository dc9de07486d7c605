import { knowsAllEdges, knowsAllNodes } from "../../../../model/gaps";
import { isEndNode } from "../../../../model/graph";
import { nodeNamesWithin, targetNamesWithin } from "../../../../model/nodes";
import type { Unit } from "../../../../model/unit";
import { propertyOf } from "../../../../syntax/properties";
import { suggestion } from "../../../../text/remedy";
import { addProperty } from "../../../edits/properties";
import { unknownName } from "../../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error } from "../../codes";

const isUnknown = (unit: Unit, name: string) => !unit.nodes.has(name) && !isEndNode(name);

function checkEntry(unit: Unit, report: EngineReport<"C008">): void {
  const { workflow, entry } = unit;
  const line = propertyOf(workflow, "entry");
  if (line?.value && !line.broken && entry !== undefined && isUnknown(unit, entry)) {
    const message = `The run cannot start at ${entry}: no node has that name.`;
    report("C008", unknownName({ at: line.value.site, name: entry, known: unit.nodes, message }));
  }
  if (!workflow || line || !knowsAllEdges(unit)) return;
  report("C008", {
    at: workflow.name.site,
    message: `The workflow ${workflow.name.text} has no entry:, so the run has nowhere to start.`,
    remedies: () => {
      const names = [...unit.nodes.keys()];
      const first = names.find((name) => unit.incoming(name).length === 0 && unit.outgoing(name).length > 0);
      const start = first ?? unit.edges[0]?.from ?? names[0];
      if (start === undefined) return [];
      return [
        suggestion(`Add entry: ${start}`, `The run starts at ${start}.`, [addProperty(workflow, `entry: ${start}`)]),
      ];
    },
  });
}

export const edgeEnds = defineEngineCheck({
  codes: {
    C001: error("An end of an edge is not a node, `done` or `fail`."),
    C008: error("The workflow has no `entry:`, or it names no node."),
  },
  checkEdge(edge, report, unit) {
    for (const end of ["from", "to"] as const) {
      if (edge.syntax.broken || !isUnknown(unit, edge[end]) || !knowsAllNodes(unit)) continue;
      const { text: name, site: at } = edge.syntax[end];
      const known = (end === "to" ? targetNamesWithin : nodeNamesWithin)(unit, edge.instance?.group);
      report("C001", unknownName({ at, name, known, message: `No node is named ${name}.` }));
    }
  },
  check(unit, report) {
    if (knowsAllNodes(unit)) checkEntry(unit, report);
  },
});

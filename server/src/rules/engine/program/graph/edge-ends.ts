import { EDGES } from "../../../../model/blocks";
import { type GroupInstance, isEndNode } from "../../../../model/graph";
import type { Unit } from "../../../../model/unit";
import { propertyOf } from "../../../../syntax/properties";
import { memo } from "../../../../text/memo";
import { suggestion } from "../../../../text/remedy";
import { checkingEach } from "../../../each";
import { addProperty } from "../../../edits/properties";
import { unknownName } from "../../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error } from "../../codes";
import { knowsAllEdges, knowsAllNodes } from "../gaps";
import { nodeNamesWithin } from "../node-names";

const withEndNodes = memo((names: readonly string[]) => [...names, "done", "fail"]);

const targetsWithin = (unit: Unit, instance?: GroupInstance) => withEndNodes(nodeNamesWithin(unit, instance));

const isUnknown = (unit: Unit, name: string) => !unit.nodes.has(name) && !isEndNode(name);

const checkEdges = checkingEach(EDGES, (unit, edge, report: EngineReport<"C001">) => {
  for (const end of ["from", "to"] as const) {
    if (edge.syntax.broken || !isUnknown(unit, edge[end])) continue;
    const { text: name, site: at } = edge.syntax[end];
    const known = end === "to" ? targetsWithin(unit, edge.instance) : nodeNamesWithin(unit, edge.instance);
    report("C001", unknownName({ at, name, known, message: `No node is named ${name}.`, about: edge }));
  }
});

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
  check(unit, report) {
    if (!knowsAllNodes(unit)) return;
    checkEdges(unit, report);
    checkEntry(unit, report);
  },
});

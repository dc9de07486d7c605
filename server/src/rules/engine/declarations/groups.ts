import type { GroupDeclaration, UseDeclaration } from "../../../syntax/ast";
import { keyText } from "../../../syntax/properties";
import { listOf, nearest } from "../../../text/words";
import { unknownName } from "../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../check";
import { error, warning } from "../codes";
import { removal } from "./lines";

function checkParameters(use: UseDeclaration, group: GroupDeclaration, report: EngineReport<"C117">): void {
  const given = use.with?.map.entries ?? [];
  const declared = new Set(group.parameters.map(({ text }) => text));
  const missing = new Set(declared);
  for (const name of given.map(keyText)) missing.delete(name);
  for (const entry of given) {
    const { text: name, site: at } = entry.key;
    if (declared.has(name)) continue;
    // A misspelt key is one fault, not an unknown parameter and a missing one.
    const meant = nearest(name, missing);
    if (meant !== undefined) missing.delete(meant);
    const message = `The group ${group.name.text} has no parameter ${name}.`;
    report("C117", unknownName({ at, name, known: declared, meant, message, remedies: () => [removal(entry)] }));
  }
  if (missing.size === 0 || use.broken) return;
  report("C117", {
    at: use.name.site,
    message: `This use gives no value for ${listOf([...missing])}, which the group ${group.name.text} needs.`,
    related: group.parameters
      .filter(({ text }) => missing.has(text))
      .map(({ site }) => ({ at: site, label: "declared here" })),
  });
}

export const groupChecks = defineEngineCheck({
  codes: {
    C116: error("A `use` names no group."),
    C117: error("A `use` passes a parameter that the group lacks, or leaves one out."),
    C141: warning("A `use` names a group that has no node."),
  },
  check(unit, report) {
    for (const use of unit.all("use")) {
      const { text: name, site: at } = use.group;
      const group = unit.groups.get(name);
      if (!group && unit.complete && !use.broken) {
        report("C116", unknownName({ at, name, known: unit.groups, message: `No group is called ${name}.` }));
      }
      if (!group || group.broken) continue;
      checkParameters(use, group, report);
      if (group.nodes.length === 0)
        report("C141", { at, message: `The group ${name} has no node, so this use adds nothing.` });
    }
  },
});

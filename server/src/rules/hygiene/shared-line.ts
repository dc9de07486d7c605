import type { Property } from "../../syntax/ast";
import { marginOf } from "../../syntax/faults/indentation";
import { replace } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { indentationAt, siteIn, sourceOf } from "../../text/site";
import type { Finding } from "../finding";
import { defineRule } from "../rule";

function sharingLines(properties: readonly Property[]): Finding[] {
  if (properties.length === 0) return [];
  return properties.flatMap(({ key, site, body, broken }, index): Finding[] => {
    const previous = properties[index - 1];
    const gap = previous?.site.anchor === site.anchor ? siteIn(site.anchor, previous.site.end, site.start) : undefined;
    const follows = gap && /^[ \t]*$/.test(sourceOf(gap)) && sourceOf(marginOf(site)).trim() !== "";
    if (!previous || !follows || broken || previous.broken) return sharingLines(body);
    const newLine = replace(gap, `\n${indentationAt(previous.site)}`);
    return [
      {
        at: key.site,
        message: `${key.text} is a property of its own, on the line of ${previous.key.text}.`,
        remedies: () => [suggestion(`Move ${key.text} to a new line`, "Only the layout changes.", [newLine])],
      },
    ];
  });
}

export const sharedLine = defineRule({
  id: "hygiene/shared-line",
  severity: "warning",
  certainty: "decided",
  summary: "Two properties stand on one line.",
  why: "The language has one property on a line. The engine has let a second one pass, but it is easily read as part of the first one's value, and is often a line break that got lost.",
  mend: "Give each its own line.",
  examples: () => ({
    flagged: [
      'agent plan:\n  model: "m" description: "Plans the work"\n',
      "workflow w:\n  entry: done\n  budget:\n    max_tokens: 1000 max_iterations: 9\n",
    ],
    quiet: [
      'agent plan:\n  model: "m"\n  description: "Plans the work"\n',
      'tool test:\n  command: |\n    make test\n  description: "Runs the tests"\n',
      'tool a:\n  command: "make all"\n\nworkflow w:\n  entry: a\n  a -> done with { x: "1", y: "2" }\n',
    ],
  }),
  checkDeclaration(declaration, report) {
    if ("properties" in declaration) sharingLines(declaration.properties).forEach(report);
  },
});

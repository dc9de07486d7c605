import { hasKnownEdges } from "../../flow/certainty";
import { guardOf } from "../../flow/guards";
import { comesFrom } from "../../flow/origins";
import { ownName, ownNameOf } from "../../flow/roles";
import { ownPassagesOf } from "../../model/passages";
import { readsOf, siteOfRead } from "../../model/reads";
import { nodeNameIn } from "../../model/resolve";
import { bot, tool } from "../facade/examples";
import { defineRule } from "../rule";

const example = (quoted: string) =>
  bot(
    [
      ...["backup", "migrate", "smoke"].map((name) => tool(name, `./${name}`, "ok: bool", "detail: string")),
      `fail unwell:\n  code: UNWELL\n  message: "{{outputs.${quoted}.detail}}"\n`,
    ],
    "backup -> migrate -> smoke",
    "smoke -> done when ok",
    "smoke -> unwell else",
  );

export const failQuotesOther = defineRule({
  id: "wiring/fail-quotes-other",
  severity: "warning",
  certainty: "suspected",
  summary: "A failure's message quotes a node that had no part in the failure.",
  why: "The message is all that the operator reads. It gives another node's text of success, or nothing, as the reason.",
  mend: "Have one fail node for each cause, which quotes the node that failed.",
  examples: () => ({ flagged: [example("backup")], quiet: [example("smoke")] }),
  checkNode(node, report, unit) {
    const reads =
      node.kind === "fail"
        ? ownPassagesOf(node)
            .flatMap(readsOf)
            .filter(({ namespace }) => namespace === "outputs")
        : [];
    const quoted = reads.map(({ passage, path }) => nodeNameIn(unit, passage, path).name);
    const isNear = (source: string) =>
      quoted.includes(source) || unit.incoming(source).some(({ from }) => quoted.includes(from));
    const edge = (
      reads[0] && hasKnownEdges(unit) && quoted.every((name) => unit.nodes.has(name)) ? unit.incoming(node.name) : []
    ).find(
      (one) =>
        !isNear(one.from) &&
        !guardOf(unit, one).origins.some((origin) => quoted.some((name) => comesFrom(origin, { name }))),
    );
    if (!edge || !reads[0]) return;
    report({
      at: siteOfRead(reads[0]),
      message: `When ${ownNameOf(unit, edge.from)} sends the run to ${ownName(node)}, the operator reads what ${ownNameOf(unit, quoted[0] ?? "")} said, and not why it failed.`,
      related: [{ at: edge.syntax.site, label: "the edge" }],
    });
  },
});

import { checkedReadsOf } from "../../../../model/checked-reads";
import { allPassages, type Passage } from "../../../../model/passages";
import { type Read, readsOf, siteOfRead } from "../../../../model/reads";
import { slotOf } from "../../../../model/types";
import { json } from "../../../../model/values/format";
import type { Property } from "../../../../syntax/ast";
import { excerpt } from "../../../../text/words";
import { defineEngineCheck } from "../../check";
import { warning } from "../../codes";
import { aboutOf } from "../references/checked-reads";
import { defaultOf } from "../var-defaults";

/** Older engines handed over the text of such a default, and newer ones hand over the value. */
function isParsed(declaration: Property): boolean {
  const { type } = slotOf(declaration);
  if ((type !== "string[]" && type !== "json") || declaration.default?.kind !== "string") return false;
  const given = defaultOf(declaration);
  return given !== undefined && given.value !== given.text;
}

function readsThatNotice(passage: Passage): readonly Read[] {
  if (passage.place === "tool-body") return checkedReadsOf(passage);
  return passage.place === "expression" && passage.field !== "sized_by" ? readsOf(passage) : [];
}

/** A `json` value is one word in a command, as its text was. */
const looksTheSame = ({ passage, reference }: Read, declaration: Property) =>
  reference?.raw === false && passage.field !== "script" && slotOf(declaration).type === "json";

export const parsedVars = defineEngineCheck({
  codes: {
    C155: warning(
      "An expression or a body reads a `string[]` or `json` var whose default is a value, where it used to be text.",
    ),
  },
  check(unit, report) {
    const parsed = new Map([...unit.vars].filter(([, declaration]) => isParsed(declaration)));
    for (const passage of parsed.size > 0 ? allPassages(unit) : []) {
      const reported = new Set<Property>();
      for (const read of readsThatNotice(passage)) {
        const declaration = read.namespace === "vars" ? parsed.get(read.path[0] ?? "") : undefined;
        if (!declaration || reported.has(declaration) || looksTheSame(read, declaration)) continue;
        reported.add(declaration);
        const value = excerpt(json(defaultOf(declaration)?.value ?? null), 40);
        report("C155", {
          at: siteOfRead(read),
          message: `By default ${declaration.key.text} is the value ${value} here, where older engines gave its text.`,
          note: "If the text is what you want, declare the var as a string.",
          related: [{ at: declaration.site, label: "declared here" }],
          about: aboutOf(passage),
        });
      }
    }
  },
});

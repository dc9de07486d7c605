import { checkedReadsOf } from "../../../../model/checked-reads";
import { wholeSchemaOf } from "../../../../model/gaps";
import { type Read, siteOfRead } from "../../../../model/reads";
import { fieldsOf } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import type { SettingDeclaration } from "../../../../syntax/ast";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { readVarInstead } from "../expressions/rewrite";
import { unknownField } from "../fields";
import { likelyTypeOf, partOfRead } from "./checked-reads";
import { doubtfulSourceReads, missingField } from "./output-fields";
import { unmappedFinding, unmappedInputs } from "./unmapped-inputs";

/** The input schema of the node that reads `input.f`, if the engine finds that it lacks `f`. */
export function schemaLacking(unit: Unit, { passage, path, expression }: Read): SettingDeclaration | undefined {
  const schema = expression?.bare ? undefined : wholeSchemaOf(unit, passage.node, "input");
  return schema && !fieldsOf(schema).has(path[0] ?? "") ? schema : undefined;
}

function checkRead(unit: Unit, read: Read, report: EngineReport<"C034" | "C149">): void {
  const { node, place, field } = read.passage;
  if (!node || field === "interaction_prompt") return;
  const [name = ""] = read.path;
  const remedies = () => readVarInstead(unit, read);
  if (place === "mapping") {
    report("C149", {
      at: siteOfRead(read),
      message: `In ${node.kind} nodes, input.${name} is a value given at launch, and no edge can supply it.`,
      note: "If the run is launched without it, it is null. A var, or the output of a node, is checked.",
      about: node,
      remedies,
    });
    return;
  }
  const schema = schemaLacking(unit, read);
  if (!schema) return;
  const owner = `the input of ${node.declaration.name.text}`;
  const type = () => likelyTypeOf(unit, read);
  report("C034", unknownField({ at: partOfRead(read, 0), name, schema, owner, type, about: node, remedies }));
}

export const inputs = defineEngineCheck({
  codes: {
    C034: {
      ...error("`input.f` is not in the node's input schema or, on an edge, in the output schema of its source."),
      overlaps: ["C308"],
    },
    C149: warning("A subbot, emit or fail node reads `input`, which there is the launch payload."),
    C308: warning("A node reads `input.f`, and no edge into it maps `f`."),
  },
  checkPassage(passage, report, unit) {
    for (const read of checkedReadsOf(passage)) if (read.namespace === "input") checkRead(unit, read, report);
  },
  check(unit, report) {
    for (const read of doubtfulSourceReads(unit)) {
      const finding = missingField(unit, read);
      if (finding) report("C034", finding);
    }
    for (const input of unmappedInputs(unit)) {
      // The compiler does not see that a bare name in an expression is a field of the input.
      if (!input.read.expression?.bare) report("C308", unmappedFinding(unit, input));
    }
  },
});

import { portsOf, portType } from "../../../../model/contracts";
import { patternOf } from "../../../../model/patterns";
import type { Property, SettingDeclaration } from "../../../../syntax/ast";
import { linesOf, propertyOf } from "../../../../syntax/properties";
import { unknownName } from "../../../unknown-name";
import { lacks, valueSite } from "../lines";
import { type ContractReport, fitsPort, jsonValueOf } from "./ports";

/** The kinds that the engine evaluates. Each has one parameter. */
const KINDS = new Map([
  ["min_length", { takes: /^string$|\[\]$/, port: "a string or a list", parameter: "min", type: "int" }],
  ["pattern", { takes: /^string$/, port: "a string", parameter: "pattern", type: "string" }],
]);

function checkParameters(
  criterion: Property,
  { parameter, type }: { parameter: string; type: string },
  report: ContractReport,
): void {
  const line = propertyOf(criterion, "params");
  const [only, ...others] = linesOf(line);
  if (only?.key.text !== parameter || others.length > 0 || !fitsPort(jsonValueOf(only.value), type)) {
    const message = `This criterion takes params: {${parameter}: …}, with one value of type ${type}.`;
    report("C302", { at: line ? valueSite(line) : criterion.key.site, message });
  } else if (only.value?.kind === "string") {
    const { problem } = patternOf(only.value);
    if (problem)
      report("C302", { at: only.value.site, message: `The engine cannot compile this pattern: ${problem}.` });
  }
}

export function checkCriteria(contract: SettingDeclaration, report: ContractReport): void {
  const ports = new Map(
    (["input", "output"] as const).flatMap((side) =>
      portsOf(contract, side).map((port) => [`${side}.${port.key.text}`, port]),
    ),
  );
  for (const criterion of linesOf(propertyOf(contract, "criteria"))) {
    if (criterion.broken) continue;
    for (const key of ["kind", "port"].filter((wanted) => lacks(criterion, "contract.criterion", wanted))) {
      report("C302", { at: criterion.key.site, message: `The criterion ${criterion.key.text} needs a ${key}:.` });
    }
    const [kind, target] = [propertyOf(criterion, "kind")?.value, propertyOf(criterion, "port")?.value];
    const port = target?.kind === "word" ? ports.get(target.text) : undefined;
    if (target?.kind === "word" && !port && !contract.broken) {
      const message = `The contract has no port ${target.text}; a port is written input.NAME or output.NAME.`;
      report("C302", unknownName({ at: target.site, name: target.text, known: ports, message }));
    }
    if (kind?.kind !== "word") continue;
    const evaluator = KINDS.get(kind.text);
    if (!evaluator) {
      const message = `The engine cannot evaluate a criterion of kind ${kind.text}, so it is only displayed.`;
      report("C303", unknownName({ at: kind.site, name: kind.text, known: KINDS, message }));
      continue;
    }
    const type = port && (propertyOf(port, "file") ? "a file" : portType(port));
    if (target && type && !evaluator.takes.test(type)) {
      report("C302", { at: target.site, message: `${kind.text} checks ${evaluator.port}, and this port is ${type}.` });
    }
    checkParameters(criterion, evaluator, report);
  }
}

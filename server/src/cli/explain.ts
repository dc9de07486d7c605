import { rulePage } from "../features/rule-page";
import { RULES } from "../rules";
import { describeCode, familyOf, ruleOf, selectorAdvice, SELECTOR_NAMES, selectorOf } from "../rules/catalogue";
import { InputError } from "../text/input-error";
import { excerpt } from "../text/words";
import { defineCommand, Exit, table } from "./command";
import { print, printJson } from "./terminal";

function explainOne(id: string, asJson: boolean): void {
  const rule = ruleOf(id);
  const described = describeCode(id);
  if (!described) throw new InputError(`There is no rule "${excerpt(id)}". ${selectorAdvice(id)}`);
  const { severity, summary } = described;
  if (asJson) printJson({ id, severity, summary, why: rule?.why, mend: rule?.mend, examples: rule?.examples() });
  else print(`# ${id}\n\n${rule ? rulePage(rule) : `${summary}\n\nSeverity: ${severity}.`}\n`);
}

/** The rules or other codes of a family. */
const membersOf = (family: string) =>
  SELECTOR_NAMES.flatMap((id) => {
    const described = familyOf(id) === family && describeCode(id);
    return described ? [{ id, severity: described.severity, summary: described.summary }] : [];
  });

export const command = defineCommand({
  operands: "[ID]",
  flags: { format: { choices: ["text", "json"], help: "How to print it" } },
  examples: ["botwright explain", "botwright explain raw-ref/in-quotes", "botwright explain C137"],

  run([written, ...extra], { format }) {
    if (extra.length > 0) throw new InputError("Name one rule, family or engine code.");
    const id = written && selectorOf(written);
    const listed = id === undefined ? RULES : membersOf(id);
    if (id !== undefined && listed.length === 0) explainOne(id, format === "json");
    else if (format === "json")
      printJson({ rules: listed.map(({ id, severity, summary }) => ({ id, severity, summary })) });
    else print(table(listed.map(({ id, severity, summary }) => [id, `${severity.padEnd(7)}  ${summary}`])));
    return Exit.ok;
  },
});

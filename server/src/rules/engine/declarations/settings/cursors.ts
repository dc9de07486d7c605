import { agentsAndJudges } from "../../../../model/nodes";
import { convertText } from "../../../../model/values/convert";
import type { Property, SettingDeclaration } from "../../../../syntax/ast";
import { keyText, linesOf, propertyOf, textOf } from "../../../../syntax/properties";
import type { Finding } from "../../../finding";
import { unknownName } from "../../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { lacks, repeatedKeys } from "../lines";

function numberIn(text: string): number | undefined {
  const value = convertText(text, "float");
  return typeof value === "number" ? value : undefined;
}

function bandOf(line: Property) {
  const [low, high, ...more] = line.key.text.split("..").map(numberIn);
  const isRange = low !== undefined && high !== undefined && more.length === 0 && low >= 0 && low <= high && high <= 1;
  return isRange ? { line, low, high } : undefined;
}

const bandsOf = (cursor: SettingDeclaration) =>
  linesOf(propertyOf(cursor, "bands"))
    .flatMap((line) => bandOf(line) ?? [])
    .sort((a, b) => a.low - b.low);

function checkCursor(cursor: SettingDeclaration, report: EngineReport<"C085">) {
  const [values, bands] = [propertyOf(cursor, "values"), propertyOf(cursor, "bands")];
  const { text: name, site: at } = cursor.name;
  if (lacks(cursor, "cursor", "values", "bands"))
    report("C085", { at, message: `The cursor ${name} needs values: or bands:.` });
  if (values && bands)
    report("C085", { at, message: `The cursor ${name} has both values: and bands:, and may have only one.` });
  for (const repeat of repeatedKeys(linesOf(values), (key) => `The cursor already has the value ${key}.`)) {
    report("C085", repeat);
  }
  for (const { key, value } of linesOf(values)) {
    if (textOf(value) === "")
      report("C085", { at: key.site, message: `The value ${key.text} adds nothing to the prompt.` });
  }
  for (const line of linesOf(bands)) {
    if (bandOf(line) || line.broken || !line.key.quoted) continue;
    report("C085", { at: line.key.site, message: 'A band is a rising range within 0 and 1, such as "0.0..0.5".' });
  }
  bandsOf(cursor).forEach(({ line, low }, index, all) => {
    const before = all[index - 1];
    if (!before || low > before.high) return;
    const message = `${low} lies in this band and in "${before.line.key.text}": a band includes both its ends.`;
    report("C085", { at: line.key.site, message });
  });
}

function settingFault(cursor: SettingDeclaration, { value, broken }: Property): Finding | undefined {
  const name = textOf(value);
  const values = linesOf(propertyOf(cursor, "values")).map(keyText);
  const bands = bandsOf(cursor);
  if (!value || broken || name === undefined || /\$\{|\{\{params\./.test(name) || cursor.broken) return undefined;
  if (values.length + bands.length === 0) return undefined;
  const [at, number, about] = [value.site, numberIn(name), `The cursor ${cursor.name.text}`];
  if (number === undefined) {
    if (values.length === 0) return { at, message: `${about} has bands, so it takes a number from 0 to 1.` };
    return values.includes(name)
      ? undefined
      : unknownName({ at, name, known: values, message: `${about} has no value ${name}.` });
  }
  if (number < 0 || number > 1) return { at, message: `${about} takes a number from 0 to 1.` };
  const covered = bands.length === 0 || bands.some(({ low, high }) => low <= number && number <= high);
  return covered ? undefined : { at, message: `${about} has no band that holds ${name}.` };
}

export const cursorChecks = defineEngineCheck({
  codes: {
    C083: warning("`cursors:` sets a cursor that is not declared."),
    C084: error("A cursor is set to a word that it lacks, a number outside 0 to 1, or a number in none of its bands."),
    C085: error(
      "A cursor has neither or both of `values:` and `bands:`, an empty or repeated value, or a bad or overlapping band.",
    ),
  },
  check(unit, report) {
    const cursors = unit.named("cursor");
    for (const cursor of cursors.values()) checkCursor(cursor, report);
    for (const node of agentsAndJudges(unit)) {
      for (const line of linesOf(propertyOf(node, "cursors"))) {
        const { text: name, site: at } = line.key;
        if (name === "enabled") continue;
        const cursor = cursors.get(name);
        const fault = cursor && settingFault(cursor, line);
        if (fault) report("C084", { ...fault, about: node });
        if (cursor || !unit.complete) continue;
        const message = `No cursor is called ${name}, so this setting is ignored.`;
        report("C083", unknownName({ at, name, known: cursors, message, about: node }));
      }
    }
  },
});

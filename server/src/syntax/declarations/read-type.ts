import { replace } from "../../text/edits";
import { safeFix } from "../../text/remedy";
import { type Constraint, type Value, type Word } from "../ast";
import type { Block } from "../block";
import { expectName, expectValue, readSeparated, readWord, requireLiteral } from "./read-values";
import { Parts, type Reading } from "./reading";
import { shown } from "../faults/stray-text";

// What may follow the type of a var or a field.

/** The type of a port with its brackets, which unlike those of a var or a field may have spaces around them. */
export function readPortType(reading: Reading, parts: Parts, type: Word): Word {
  const spaced = /(?:[ \t]*\[[ \t]*\])+(?=[ \t]*(?:#|\r?\n|$))/y;
  spaced.lastIndex = type.site.end;
  const brackets = spaced.exec(reading.anchor.text)?.[0];
  if (!brackets) return type;
  while (parts.next) parts.take();
  return readWord(reading, { start: type.site.start, end: type.site.end + brackets.length });
}

export function readConstraints(reading: Reading, line: Parts, { kind }: Block): Constraint[] {
  const allowed = kind === "vars" ? ["enum", "matching"] : kind === "schema" ? ["enum"] : [];
  const constraints: Constraint[] = [];
  for (let node = line.take("constraint"); node; node = line.take("constraint")) {
    const parts = new Parts(reading, node);
    const bracket = parts.take() ?? node;
    if (kind !== "" && allowed.length === 0)
      reading.fail("E001", "Expected the end of the line, but found `[`.", bracket);
    const what = allowed.map((name) => `\`${name}\``).join(" or ") || "a name";
    const keyword = expectName(reading, parts, `${what} after \`[\` (\`string[]\` holds no space)`);
    if (!keyword) continue;
    if (kind !== "" && !allowed.includes(keyword.text)) {
      reading.fail("E002", `Expected ${what}, but found ${shown(keyword.text)}.`, keyword.site);
    } else if (constraints.some((other) => other.keyword.text === keyword.text)) {
      reading.fail("E001", `A type takes one ${shown(keyword.text)}, and this is its second.`, keyword.site);
    }
    if (!parts.expect(`\`:\` after ${shown(keyword.text)}`, ":")) continue;
    const values = readSeparated(reading, parts, "]", () => readConstraintValue(reading, parts));
    if (values.length === 0) reading.fail("E002", `Expected a string after ${shown(`${keyword.text}:`)}.`, node);
    if (keyword.text === "matching" && values[1]) reading.fail("E002", "`matching` takes one pattern.", values[1].site);
    if (constraints.length < 2) constraints.push({ keyword, values, site: reading.site(node) });
  }
  return constraints;
}

function readConstraintValue(reading: Reading, parts: Parts): Value | undefined {
  const value = expectValue(reading, parts, "a string");
  if (value?.kind === "word" || value?.kind === "number") {
    const fix = safeFix("Put it in quotes", [replace(value.site, `"${value.text}"`)]);
    reading.fail("E002", `Expected a string, but ${shown(value.text)} has no quotes.`, value.site, fix);
  }
  return value;
}

export function readDefault(reading: Reading, parts: Parts, { kind }: Block): Value | undefined {
  const equals = parts.take("=");
  if (!equals) return undefined;
  if (kind !== "vars" && kind !== "") reading.fail("E001", "Only a var takes a default after `=`.", equals);
  const value = expectValue(reading, parts, "a default after `=`");
  requireLiteral(reading, value, "A default");
  return value;
}

import { remove, replace } from "../../text/edits";
import { marginStartAt, measureIndentation } from "../faults/white-space";
import { safeFix, suggestion } from "../../text/remedy";
import { spanning } from "../../text/site";
import type { Condition, Edge, ForeachClause, LoopClause, WithClause, Word } from "../ast";
import type { ParseNode } from "../tree/parse-node";
import { expectName, readMap, readNumber, readString, readWord, requireLiteral, STRINGS } from "./read-values";
import { Parts, type Reading } from "./reading";
import { shown } from "../faults/stray-text";

type Clauses = { -readonly [Name in "when" | "else" | "loop" | "foreach" | "with"]?: Edge[Name] };

/** One edge for each arrow that has both its ends. */
export function readEdges(reading: Reading, node: ParseNode): Edge[] {
  const parts = new Parts(reading, node);
  const errors = reading.errors;
  const stops = [readNodeName(reading, parts.take() ?? node)];
  const seen = new Map<string, ParseNode>();
  const clauses: Clauses = {};
  while (parts.next && parts.next.type !== "unexpected") {
    const previous = parts.last;
    const part = parts.take() as ParseNode;
    if (part.type !== "->") {
      if (admit(reading, part, previous, seen)) readClause(reading, part, clauses);
      continue;
    }
    const [clause] = seen.values();
    if (clause) reading.fail("E032", "A clause belongs after the last arrow of a chain. Split the chain here.", clause);
    const target = parts.expect("a node's name after `->`", "name");
    if (!target) return edgesBetween(stops, {}, true);
    stops.push(readNodeName(reading, target));
  }
  const { site } = parts;
  parts.finish(
    clauses.when?.kind === "field" && parts.last.type === "when_clause"
      ? "the end of the condition (more than a field's name needs quotes)"
      : "`when`, `else`, `as`, `with` or the end of the line",
  );
  const edges = edgesBetween(stops, clauses, reading.errors > errors);
  return edges.map((edge, index) => (index < edges.length - 1 ? edge : { ...edge, site: spanning(edge.site, site) }));
}

function edgesBetween(stops: readonly Word[], clauses: Clauses, broken: boolean): Edge[] {
  return stops.slice(1).map((to, index) => {
    const from = stops[index] as Word;
    return { kind: "edge", from, to, ...(to === stops.at(-1) && clauses), broken, site: spanning(from.site, to.site) };
  });
}

function readNodeName(reading: Reading, node: ParseNode): Word {
  const word = readWord(reading, node);
  if (/[*\]]$/.test(word.text)) reading.fail("E002", `Expected a node's name, but found ${shown(word.text)}.`, node);
  return word;
}

const LOOP_PARTS = ["loop_clause", "guard_clause", "sized_by_clause"];

/** Whether a clause may stand here, given those before it. */
function admit(reading: Reading, clause: ParseNode, previous: ParseNode, seen: Map<string, ParseNode>): boolean {
  const first = clause.children[0] ?? clause;
  const keyword = first.type;
  const removal = () =>
    suggestion(`Remove this \`${keyword}\``, "The edge keeps its earlier clause.", [
      remove(reading.site({ start: previous.end, end: clause.end })),
    ]);
  if (seen.has(keyword)) {
    reading.fail("E030", `An edge takes one \`${keyword}\`, and this is its second.`, clause, removal());
  } else if ((keyword === "when" && seen.has("else")) || (keyword === "else" && seen.has("when"))) {
    reading.fail("E031", "An edge takes `when` or `else`, not both.", clause, removal());
  } else if ((keyword === "guard" || keyword === "sized_by") && !LOOP_PARTS.includes(previous.type)) {
    reading.fail("E001", `\`${keyword}\` belongs right after a loop, as in \`as retry(3) ${keyword} …\`.`, first);
  } else {
    seen.set(keyword, clause);
    return true;
  }
  return false;
}

function readClause(reading: Reading, node: ParseNode, clauses: Clauses): void {
  const parts = new Parts(reading, node);
  parts.take();
  if (node.type === "else") clauses.else = reading.site(node);
  else if (node.type === "when_clause") clauses.when = readCondition(reading, parts);
  else if (node.type === "loop_clause") clauses.loop = readLoop(reading, parts);
  else if (node.type === "foreach_clause") clauses.foreach = readForeach(reading, parts);
  else if (node.type === "with_clause") clauses.with = readWith(reading, node);
  else {
    const option = node.type === "guard_clause" ? readGuard(reading, parts) : readSizedBy(reading, parts);
    clauses.loop &&= { ...clauses.loop, ...option, site: spanning(clauses.loop.site, parts.site) };
  }
}

function readCondition(reading: Reading, parts: Parts): Condition | undefined {
  const quoted = parts.take(...STRINGS);
  if (quoted) {
    const source = readString(reading, quoted);
    if (source.value.text !== "") return { kind: "expression", source, site: parts.site };
    reading.fail("E002", "Expected an expression after `when`, but the string is empty.", quoted);
    return undefined;
  }
  const negated = parts.take("not") !== undefined;
  const what = negated ? "a field's name after `when not`" : "a field's name or a quoted expression after `when`";
  const field = expectName(reading, parts, what, " A path needs quotes.");
  return field && { kind: "field", field, negated, site: parts.site };
}

function readLoop(reading: Reading, parts: Parts): LoopClause | undefined {
  const name = expectName(reading, parts, "a loop's name after `as`");
  if (!name || !parts.expect(`\`(\` and a cap, as in ${shown(`${name.text}(3)`)}`, "(")) return undefined;
  const what = "a whole number, a quoted expression or `unbounded`";
  const node = parts.expect(`the loop's cap: ${what}`, "number", "name", ...STRINGS);
  if (!node) return undefined;
  const count = (part: ParseNode) => {
    const number = readNumber(reading, part);
    if (!number.integer || number.unit)
      reading.fail("E002", `Expected a whole number, but found ${shown(number.text)}.`, part);
    return number;
  };
  const cap =
    node.type === "name" ? readWord(reading, node) : node.type === "number" ? count(node) : readString(reading, node);
  if (cap.kind === "word" && cap.text !== "unbounded") {
    reading.fail("E002", `Expected ${what}, but found ${shown(cap.text)}.`, node);
    return undefined;
  }
  const fuelNode = parts.take("number");
  const fuel = fuelNode && count(fuelNode);
  parts.expect("`)` after the loop's cap", ")");
  return { name, cap, fuel, site: parts.site };
}

function readGuard(reading: Reading, parts: Parts): Pick<LoopClause, "guard"> {
  const guard = parts.expect("`:` after `guard`", ":") && expectName(reading, parts, "`on` or `off`");
  return { guard };
}

function readSizedBy(reading: Reading, parts: Parts): Pick<LoopClause, "sizedBy"> {
  const node = parts.expect("a string after `sized_by`", ...STRINGS);
  return { sizedBy: node && readString(reading, node) };
}

function readForeach(reading: Reading, parts: Parts): ForeachClause | undefined {
  parts.take();
  const name = expectName(reading, parts, "a loop's name after `foreach`");
  if (!name || !parts.expect('`(item in "…")` after the loop\'s name', "(")) return undefined;
  const item = expectName(reading, parts, "a name for the element");
  if (!item || !parts.expect("`in` after the element's name", "in")) return undefined;
  const node = parts.expect("the collection, in quotes", ...STRINGS);
  if (!node) return undefined;
  const collection = readString(reading, node);
  parts.expect("`)` after the collection", ")");
  return { name, item, collection, site: parts.site };
}

export function readWith(reading: Reading, node: ParseNode): WithClause | undefined {
  const parts = new Parts(reading, node);
  parts.take();
  const braces = parts.expect("`{` after `with`", "map");
  if (!braces) return undefined;
  const map = readMap(reading, braces, 1, (value) => requireLiteral(reading, value, "A `with` value"));
  checkLayout(reading, braces);
  return { map, site: parts.site };
}

/** The engine skips changes of indentation inside the braces, but its stack of levels goes on counting them. */
function checkLayout(reading: Reading, braces: ParseNode): void {
  const { text } = reading.anchor;
  if (!reading.source(braces).includes("\n")) return;
  const widthAt = (offset: number) => measureIndentation(text, marginStartAt(text, offset)).width;
  const home = widthAt(braces.start);
  const levels = [home];
  let width = home;
  let previous = braces.children[0] ?? braces;
  for (const part of braces.children.slice(1)) {
    const startsLine = text.slice(previous.end, part.start).includes("\n");
    const closesHere = part.type === "}";
    if (startsLine) {
      width = widthAt(part.start);
      if (width > (levels.at(-1) ?? 0)) levels.push(width);
      while (width < (levels.at(-1) ?? 0)) levels.pop();
      if (width > home && width !== levels.at(-1)) {
        reading.fail("E003", "This line of the `with` does not line up with the ones above it.", part);
        levels.push(width);
      }
    }
    if (closesHere && width !== home) {
      const gap = reading.site({ start: startsLine ? marginStartAt(text, part.start) : previous.end, end: part.start });
      const edit = replace(gap, (startsLine ? "" : "\n") + " ".repeat(home));
      reading.owed = {
        code: "E001",
        message:
          "This `}` must start a line, as far in as the line of its `with {`: here it ends the enclosing block too.",
        at: reading.site(part),
        remedies: [safeFix("Line the `}` up with its `with {`", [edit])],
      };
    }
    previous = part;
  }
}

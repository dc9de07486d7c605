import { RE2JS, RE2JSException } from "re2js";
import type { TestBinaryExpression, TestCommand, TestExpression } from "unbash";
import { evaluate } from "./arithmetic";
import { compareNumbers, comparesNumbers, compareTexts, testUnary } from "./conditions";
import type { Machine } from "./machine";
import { matches } from "./patterns";
import { type Status, statusOf, succeeded } from "./state";
import { fromBytes, isKnown, not, toBytes } from "./values";
import { storeList } from "./variables";
import { expandToPattern, expandToText } from "./words";

const LONGEST_REGEX = 1000;

/** bash's `[[ ]]`. */
export function runTestCommand(m: Machine, { expression }: TestCommand): void {
  // Not in one statement: the test may replace `m.state`.
  const status = statusOfTest(m, expression);
  m.state.status = status;
}

function statusOfTest(m: Machine, node: TestExpression): Status {
  switch (node.type) {
    case "TestGroup":
      return m.budget.nested(() => statusOfTest(m, node.expression));
    case "TestNot": {
      const status = statusOfTest(m, node.operand);
      return node.negations.length % 2 === 0 ? status : statusOf(not(succeeded(status)));
    }
    case "TestUnary":
      return statusOf(testUnary(m, node.operator, expandToText(m, node.operand)));
    case "TestBinary":
      return compare(m, node);
    case "TestLogical": {
      const decisive = node.operator === "||";
      let status: Status = decisive ? 1 : 0;
      for (const operand of node.operands) {
        const before = succeeded(status);
        if (before === decisive) break;
        m.when(before === undefined ? undefined : true, () => {
          const next = statusOfTest(m, operand);
          if (before !== undefined) status = next;
          else if (succeeded(next) === decisive) status = decisive ? 0 : "failure";
        });
      }
      return status;
    }
  }
}

function compare(m: Machine, { operator, left, right }: TestBinaryExpression): Status {
  const subject = expandToText(m, left);
  if (operator === "=~") return matchRegex(m, subject, expandToPattern(m, right));
  if (operator.endsWith("=")) {
    const found = matches(m, expandToPattern(m, right), subject, true);
    return statusOf(operator === "!=" ? not(found) : found);
  }
  const other = expandToText(m, right);
  // The order of texts depends on the locale.
  if (!comparesNumbers(operator)) return m.utf8 ? "unknown" : statusOf(compareTexts(operator, subject, other));
  const faults: string[] = [];
  const [a, b] = [subject, other].map((text) =>
    faults.length > 0 ? undefined : evaluate(m, text, (fault) => faults.push(fault)),
  );
  for (const fault of faults) m.complain(fault);
  return faults.length > 0 ? 1 : statusOf(compareNumbers(operator, a, b));
}

function matchRegex(m: Machine, subject: string, regex: string): Status {
  const groups = isKnown(subject + regex) ? groupsOf(m, subject, regex) : undefined;
  storeList(m, "BASH_REMATCH", groups);
  return statusOf(groups && groups.length > 0);
}

/** Empty without a match. Undefined for an expression that the C library and RE2 may read differently. */
function groupsOf(m: Machine, subject: string, regex: string): string[] | undefined {
  const differs = /\\\w|\(\?|[*+?}][?+*]|\[\^?\]?(?:\[:\w+:\]|[^\]\\])*\\/;
  if (regex.length > LONGEST_REGEX || differs.test(regex.replace(/(?<!\[[^\]]*)\\\W/g, "_"))) return undefined;
  m.budget.scan((regex.length + 1) * (subject.length + 64) * (regex.includes("{") ? 16 : 1));
  const [decode, encode] = m.utf8 ? [fromBytes, toBytes] : [String, String];
  const flags = RE2JS.DOTALL | RE2JS.LONGEST_MATCH | (m.state.option("nocasematch") ? RE2JS.CASE_INSENSITIVE : 0);
  try {
    const matcher = RE2JS.compile(decode(regex), flags).matcher(decode(subject));
    if (!matcher.find()) return [];
    return Array.from({ length: matcher.groupCount() + 1 }, (_, index) => encode(matcher.group(index) ?? ""));
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
}

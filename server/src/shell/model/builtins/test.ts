import { compareNumbers, comparesNumbers, compareTexts, isBinary, isUnary, testUnary } from "../conditions";
import type { Machine } from "../machine";
import { statusOf } from "../state";
import { anyOf, both, integerOf, isEmpty, isKnown, not, type Truth } from "../values";
import { type Builtin, misuse } from "./builtin";

class TestError extends Error {}

/** The arguments are too unusual, or too little known, to tell how the shell would group them. */
class Unreadable extends Error {}

export const test: Builtin = (m, call) => {
  const bracket = call.name === "[";
  if (call.open || (bracket && !isKnown(call.items.at(-1) ?? ""))) return "unknown";
  if (bracket && call.items.at(-1) !== "]") return misuse(m, call, "missing ]");
  try {
    return statusOf(byCount(m, bracket ? call.items.slice(0, -1) : call.items));
  } catch (error) {
    if (error instanceof TestError) return misuse(m, call, error.message);
    if (error instanceof Unreadable) return "unknown";
    throw error;
  }
};

const isOperator = (word: string): boolean => /^(?:[!()]|-[ao])$/.test(word);

/** Up to four arguments, their number decides how they are read. */
function byCount(m: Machine, words: readonly string[]): Truth {
  const [first = "", second = "", third = ""] = words;
  if (words.length <= 1) return not(isEmpty(first));
  if (words.length === 2 && isUnary(m, first)) return testUnary(m, first, second);
  if (words.length === 3 && isBinary(m, second)) return binary(first, second, third);
  if (words.length === 3 && m.bash && /^-[ao]$/.test(second)) {
    return (second === "-a" ? both : anyOf)(not(isEmpty(first)), not(isEmpty(third)));
  }
  if (words.length <= 4 && first === "!") {
    if (!m.bash && second === "!") throw new Unreadable();
    return not(byCount(m, words.slice(1)));
  }
  if (words.length > 2 && words.length <= 4 && first === "(" && words.at(-1) === ")")
    return byCount(m, words.slice(1, -1));
  if (!words.every(isKnown)) throw new Unreadable();
  if (words.length <= 3 && m.bash) throw new TestError(`${first}: unexpected operator`);
  return byGrammar(m, words);
}

function byGrammar(m: Machine, words: readonly string[]): Truth {
  let at = 0;
  const take = (word: string) => words[at] === word && ++at > 0;
  const or = (): Truth => {
    let truth = and();
    while (take("-o")) truth = anyOf(truth, and());
    return truth;
  };
  const and = (): Truth => {
    let truth = term();
    while (take("-a")) truth = both(truth, term());
    return truth;
  };
  const term = (): Truth => {
    const [word, next, last] = words.slice(at, at + 3);
    // The shells differ on a missing operand, and on an operand that looks like an operator.
    if (word === undefined || (isOperator(word) && (isBinary(m, next) || next === undefined))) throw new Unreadable();
    if (take("!")) return not(m.budget.nested(term));
    if (take("(")) {
      const truth = m.budget.nested(or);
      if (!take(")")) throw new Unreadable();
      return truth;
    }
    if (isOperator(word)) throw new Unreadable();
    if (next !== undefined && last !== undefined && isBinary(m, next)) {
      at += 3;
      return binary(word, next, last);
    }
    const unary = next !== undefined && isUnary(m, word);
    at += unary ? 2 : 1;
    return unary ? testUnary(m, word, next) : word !== "";
  };
  const truth = or();
  if (at < words.length) throw new TestError(`${words[at]}: unexpected operator`);
  return truth;
}

function binary(left: string, operator: string, right: string): Truth {
  if (!comparesNumbers(operator)) return compareTexts(operator, left, right);
  const faulty = [left, right].find((word) => isKnown(word) && integerOf(word) === undefined);
  if (faulty !== undefined) throw new TestError(`${faulty}: integer expression expected`);
  if (!isKnown(left + right)) throw new Unreadable();
  return compareNumbers(operator, integerOf(left), integerOf(right));
}

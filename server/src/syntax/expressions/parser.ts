import { visibleLine } from "../../text/escape";
import { sliceOf } from "../../text/span";
import { count, didYouMean, excerpt, listOf, nearest } from "../../text/words";
import { ExpressionFault, syntaxFault, type ExpressionToken, tokenAt } from "./lexer";
import { type BinaryOperator, type Expression, isComparison, type Lambda } from "./tree";
import { LANGUAGE } from "../language";
import { MAY_BE_NEWER } from "../newer";
import type { Segment } from "../strings/template";

export const DEEPEST_NESTING = 256;
const LARGEST_INTEGER = 2n ** 63n - 1n;
const LAMBDA_PARAMETERS = new Map(Object.entries({ map: 1, filter: 1, reduce: 2 }));

const segmentOf = ({ text, start, end }: ExpressionToken): Segment => ({ text, start, end });

/** Recursive descent that counts nesting where the engine does. It throws an `ExpressionFault` at the first fault. */
export class ExpressionParser {
  private token: ExpressionToken;
  /** The end of the last token taken. */
  private end = 0;
  private depth = 0;
  private readonly locals: string[] = [];

  constructor(private readonly source: string) {
    this.token = tokenAt(source, 0);
  }

  whole(): Expression {
    const expression = this.expression();
    if (this.token.kind !== "end") throw this.expected("an operator or the end of the expression");
    return expression;
  }

  private expression(): Expression {
    return this.nested(() => this.chain(["||"], () => this.chain(["&&"], () => this.negation())));
  }

  private chain(operators: readonly BinaryOperator[], operand: () => Expression): Expression {
    const { start } = this.token;
    let left = operand();
    while (operators.some((operator) => this.at(operator))) left = this.binary(start, left, operand);
    return left;
  }

  private binary(start: number, left: Expression, operand: () => Expression): Expression {
    const { text, start: from, end: to } = this.take();
    const right = operand();
    const operator = text as BinaryOperator;
    return { kind: "binary", operator, operatorSpan: { start: from, end: to }, left, right, start, end: this.end };
  }

  private negation(): Expression {
    return this.at("!") ? this.unary("!", () => this.negation()) : this.comparison();
  }

  private comparison(): Expression {
    const { start } = this.token;
    const sum = () => this.chain(["+", "-"], () => this.chain(["*", "/", "%"], () => this.signed()));
    const atComparison = () => this.token.kind === "symbol" && isComparison(this.token.text);
    const left = sum();
    if (!atComparison()) return left;
    const comparison = this.binary(start, left, sum);
    if (atComparison()) throw syntaxFault(this.token, "Comparisons do not chain: join them with &&.");
    return comparison;
  }

  private signed(): Expression {
    return this.at("-") ? this.unary("-", () => this.signed()) : this.postfix();
  }

  private unary(operator: "!" | "-", parseOperand: () => Expression): Expression {
    const { start } = this.take();
    const operand = this.nested(parseOperand);
    return { kind: "unary", operator, operand, start, end: this.end };
  }

  private postfix(): Expression {
    const { start } = this.token;
    let target = this.atom();
    for (;;) {
      if (this.accept(".")) {
        target = { kind: "field", target, field: this.name("a name after the dot"), start, end: this.end };
      } else if (this.accept("[")) {
        const index = this.nested(() => this.expression());
        target = { kind: "index", target, index, start, end: this.expect("]").end };
      } else return target;
    }
  }

  private atom(): Expression {
    const { kind, start, end } = this.token;
    if (kind === "name") return this.pathOrCall();
    if (this.at("[")) return this.nested(() => this.list());
    if (this.at("{")) return this.nested(() => this.object());
    if (this.accept("(")) {
      const inner = this.expression();
      this.expect(")");
      return inner;
    }
    const value = this.literalValue();
    this.take();
    return { kind: "literal", value, start, end };
  }

  private literalValue(): string | bigint | number | boolean {
    const { kind, text } = this.token;
    if (kind === "string") return text;
    if (this.at("true") || this.at("false")) return text === "true";
    if (kind !== "integer" && kind !== "float") throw this.expected("a value");
    const value = Number(text);
    if (kind === "float" && Number.isFinite(value)) return value;
    if (kind === "integer" && Number.isFinite(value) && BigInt(text) <= LARGEST_INTEGER) return BigInt(text);
    throw syntaxFault(this.token, `The number ${excerpt(text)} does not fit in 64 bits.`);
  }

  private pathOrCall(): Expression {
    const head = segmentOf(this.take());
    if (this.at("(")) return this.call(head);
    const segments: [Segment, ...Segment[]] = [head];
    while (this.accept(".")) segments.push(this.name("a name after the dot"));
    return { kind: "path", segments, local: this.locals.includes(head.text), start: head.start, end: this.end };
  }

  private list(): Expression {
    const { start } = this.take();
    return { kind: "list", items: this.separated("]", () => this.expression()), start, end: this.end };
  }

  private object(): Expression {
    const { start } = this.take();
    if (this.at("{")) throw this.templateBraces(start);
    const keys = new Set<string>();
    const entries = this.separated("}", () => {
      const key = this.token.kind === "string" ? segmentOf(this.take()) : this.name("a key, as a name or a string");
      if (keys.has(key.text)) throw syntaxFault(key, `The key ${visibleLine(excerpt(key.text))} is given twice.`);
      keys.add(key.text);
      this.expect(":");
      return { key, value: this.expression() };
    });
    return { kind: "object", entries, start, end: this.end };
  }

  private templateBraces(start: number): ExpressionFault {
    const [written = "{{", path] = /^\{\{\s*([A-Za-z_][\w.]*)\s*\}\}/.exec(this.source.slice(start)) ?? [];
    return syntaxFault({ start, end: start + written.length }, "An expression takes bare paths, with no {{ }}.", path);
  }

  private call(name: Segment): Expression {
    const { builtins } = LANGUAGE.expression;
    const builtin = builtins.find((candidate) => candidate.name === name.text);
    if (!builtin) {
      const meant = nearest(
        name.text,
        builtins.map((candidate) => candidate.name),
      );
      const message = `There is no function ${excerpt(name.text)}.${didYouMean(meant) || MAY_BE_NEWER}`;
      throw new ExpressionFault({ problem: "unknown-function", start: name.start, end: name.end, message, meant });
    }
    this.take();
    const parameters = LAMBDA_PARAMETERS.get(name.text);
    if (parameters) return this.nested(() => this.combinator(name, parameters, builtin.signature));

    const args = this.separated(")", () => this.expression());
    const span = { start: name.start, end: this.end };
    if (args.length < builtin.minArgs || args.length > (builtin.maxArgs ?? Infinity)) {
      const wanted = (builtin.maxArgs === null ? "at least " : "") + count(builtin.minArgs, "argument");
      const message = `${name.text} takes ${wanted}, not ${args.length}: ${builtin.signature}.`;
      throw new ExpressionFault({ problem: "arity", ...span, message });
    }
    return { kind: "call", name, args, ...span };
  }

  /** `map` and `filter` have one argument before the lambda and one parameter in it; `reduce` has two of each. */
  private combinator(name: Segment, arity: number, signature: string): Expression {
    const args = Array.from({ length: arity }, () => {
      const argument = this.expression();
      if (!this.accept(",")) throw this.expected(`a comma, as in ${signature}`);
      return argument;
    });
    const lambda = this.lambda(arity, signature);
    return { kind: "call", name, args, lambda, start: name.start, end: this.expect(")").end };
  }

  private lambda(arity: number, signature: string): Lambda {
    const { start } = this.token;
    const parameter = () => this.name(`a lambda, as in ${signature}`);
    const parameters = this.accept("(") ? this.separated(")", parameter, { trailingComma: true }) : [parameter()];
    const head = { start, end: this.end };
    if (!this.accept("=>")) throw this.expected(`=>, as in ${signature}`);
    if (parameters.length !== arity) {
      throw syntaxFault(head, `This lambda must have ${count(arity, "parameter")}: ${signature}.`);
    }
    const reserved = parameters.find(({ text }) => LANGUAGE.expression.namespaces.includes(text));
    if (reserved) throw syntaxFault(reserved, `${reserved.text} is a namespace, so it cannot name a parameter.`);

    this.locals.push(...parameters.map(({ text }) => text));
    const body = this.expression();
    this.locals.length -= arity;
    return { parameters, body, start, end: this.end };
  }

  /** Items between commas, and the closing bracket. */
  private separated<Item>(close: string, item: () => Item, { trailingComma = false } = {}): Item[] {
    const items: Item[] = [];
    if (this.accept(close)) return items;
    do items.push(item());
    while (this.accept(",") && !(trailingComma && this.at(close)));
    if (!this.accept(close)) throw this.expected(listOf(["a comma", close], "or"));
    return items;
  }

  private nested<Result>(parse: () => Result): Result {
    if (++this.depth > DEEPEST_NESTING) {
      throw syntaxFault(this.token, `The engine reads at most ${DEEPEST_NESTING} levels of nesting.`);
    }
    const result = parse();
    this.depth--;
    return result;
  }

  private at(symbol: string): boolean {
    return this.token.kind === "symbol" && this.token.text === symbol;
  }

  private take(): ExpressionToken {
    const taken = this.token;
    this.end = taken.end;
    this.token = tokenAt(this.source, taken.end);
    return taken;
  }

  private accept(symbol: string): boolean {
    const found = this.at(symbol);
    if (found) this.take();
    return found;
  }

  private expect(symbol: string): ExpressionToken {
    if (!this.at(symbol)) throw this.expected(symbol);
    return this.take();
  }

  private name(what: string): Segment {
    if (this.token.kind !== "name") throw this.expected(what);
    return segmentOf(this.take());
  }

  private expected(what: string): ExpressionFault {
    if (this.token.kind === "end") {
      const lastCharacter = { start: Math.max(0, this.end - 1), end: this.end };
      return syntaxFault(lastCharacter, `Expected ${what}, but the expression ends.`);
    }
    const found = visibleLine(excerpt(sliceOf(this.source, this.token)));
    return syntaxFault(this.token, `Expected ${what}, but found ${found}.`);
  }
}

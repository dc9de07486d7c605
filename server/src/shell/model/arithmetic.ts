import type { Machine } from "./machine";
import { isKnown, SOLID, type Truth, UNKNOWN } from "./values";
import { assign, keyOf, lookUp, valueOf } from "./variables";

/** Undefined is a number that cannot be known. */
type Integer = bigint | undefined;

const TOKEN = /\s*([\w\u0100-\uffff][\w#@\u0100-\uffff]*|<<=|>>=|\*\*|\+\+|--|&&|\|\||<<|>>|[-+*/%&|^<>=!]=|\S)/y;
const ASSIGNMENT = /^(?:[-+*/%&|^]|<<|>>)?=$/;
const LEVELS = [
  ["||"],
  ["&&"],
  ["|"],
  ["^"],
  ["&"],
  ["==", "!="],
  ["<", "<=", ">", ">="],
  ["<<", ">>"],
  ["+", "-"],
  ["*", "/", "%"],
  ["**"],
];
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@_";

class ArithmeticError extends Error {}

/** The value of an expanded expression. A faulty one makes the shell fail, unless `onError` takes it. */
export function evaluate(
  m: Machine,
  text: string,
  onError = (message: string) => m.fail(message, "arithmetic"),
): Integer {
  try {
    return new Evaluation(m, text, true).whole();
  } catch (error) {
    if (!(error instanceof ArithmeticError)) throw error;
    // Unknown text may hold the operator that seems to be missing.
    if (isKnown(text)) onError(`${text.trim()}: ${error.message}`);
    else m.mayFail("arithmetic");
    return undefined;
  }
}

export const truthOf = (value: Integer): Truth => (value === undefined ? undefined : value !== 0n);

/** Parses and evaluates in one pass, as the shells do. An unknown operand is taken to be a number. */
class Evaluation {
  private token = "";
  private end = 0;

  constructor(
    private readonly m: Machine,
    private readonly text: string,
    /** Whether this part is reached: `0 && x++` changes nothing. */
    private live: Truth,
  ) {
    this.advance();
  }

  whole(): Integer {
    if (this.token === "" && this.m.bash) return 0n;
    const value = this.sequence();
    if (this.token !== "") throw new ArithmeticError("syntax error in expression");
    return value;
  }

  private advance(from = this.end): void {
    this.m.budget.scan(8);
    TOKEN.lastIndex = from;
    const match = TOKEN.exec(this.text);
    [this.token, this.end] = match ? [match[1] as string, TOKEN.lastIndex] : ["", this.text.length];
    if (/^[^\w\u0100-\uffff()+*/%&|^<>=!~?:,-]/.test(this.token))
      throw new ArithmeticError("invalid arithmetic operator");
  }

  private take(token: string): boolean {
    const found = this.token === token;
    if (found) this.advance();
    return found;
  }

  /** Where `++` is no increment, it is two signs. */
  private splitSigns(): void {
    if (this.token === "++" || this.token === "--") [this.token, this.end] = [this.token.charAt(0), this.end - 1];
  }

  private sequence(): Integer {
    let value = this.assignment();
    while (this.m.bash && this.take(",")) value = this.assignment();
    return value;
  }

  private assignment(): Integer {
    return this.m.budget.nested(() => {
      const [token, end] = [this.token, this.end];
      const place = this.place();
      const operator = this.token;
      if (!place || !ASSIGNMENT.test(operator)) {
        [this.token, this.end] = [token, end];
        return this.conditional();
      }
      this.advance();
      const key = this.keyAt(place);
      const early = operator !== "=" && this.m.bash ? this.read(place.name, key) : undefined;
      const right = this.assignment();
      if (operator === "=") return this.write(place.name, key, right);
      const left = this.m.bash ? early : this.read(place.name, key);
      return this.write(place.name, key, this.apply(operator.slice(0, -1), left, right));
    });
  }

  private conditional(): Integer {
    const condition = this.binary(0);
    if (!this.take("?")) return condition;
    const then = this.onlyIf(condition, true, () => this.sequence());
    if (!this.take(":")) throw new ArithmeticError("':' expected for conditional expression");
    const otherwise = this.onlyIf(condition, false, () => this.conditional());
    return condition === undefined ? undefined : condition ? then : otherwise;
  }

  private onlyIf(condition: Integer, wanted: boolean, part: () => Integer): Integer {
    const outer = this.live;
    if (outer !== false && truthOf(condition) !== wanted) this.live = condition === undefined ? undefined : false;
    const value = this.m.budget.nested(part);
    this.live = outer;
    return value;
  }

  private binary(lowest: number): Integer {
    let left = this.unary();
    for (;;) {
      this.splitSigns();
      const operator = this.token;
      const level = LEVELS.findIndex((operators) => operators.includes(operator));
      if (level < lowest || (operator === "**" && !this.m.bash)) return left;
      this.advance();
      const operand = () => this.binary(operator === "**" ? level : level + 1);
      const logical = operator === "&&" || operator === "||";
      const right = logical ? this.onlyIf(left, operator === "&&", operand) : this.m.budget.nested(operand);
      left = this.apply(operator, left, right);
    }
  }

  private unary(): Integer {
    const step = this.increment();
    if (step && /^\s*[A-Za-z_]/.test(this.text.slice(this.end))) {
      this.advance();
      const place = this.place();
      if (!place) return this.operand();
      const key = this.keyAt(place);
      return this.write(place.name, key, this.apply("+", this.read(place.name, key), step));
    }
    this.splitSigns();
    const operator = this.token;
    if (!/^[-+!~]$/.test(operator)) return this.operand();
    this.advance();
    const value = this.m.budget.nested(() => this.unary());
    if (operator === "!") return this.apply("==", value, 0n);
    return operator === "~" ? this.apply("^", value, -1n) : this.apply(operator, 0n, value);
  }

  private increment(): bigint | undefined {
    if (!this.m.bash) return undefined;
    return this.token === "++" ? 1n : this.token === "--" ? -1n : undefined;
  }

  private operand(): Integer {
    if (this.take("(")) {
      const value = this.sequence();
      if (!this.take(")")) throw new ArithmeticError("missing ')'");
      return value;
    }
    const place = this.place();
    if (!place) {
      const { token } = this;
      this.advance();
      return isKnown(token) ? this.number(token) : undefined;
    }
    const key = this.keyAt(place);
    const value = this.read(place.name, key);
    const step = this.increment();
    if (step) {
      this.advance();
      this.write(place.name, key, this.apply("+", value, step));
    }
    return value;
  }

  /** Takes a name, and its subscript if it has one. */
  private place(): { name: string; subscript?: string } | undefined {
    const name = this.token;
    if (!/^[A-Za-z_]\w*$/.test(name)) return undefined;
    let close = this.end;
    for (let open = 0; this.m.bash && (open > 0 || (close === this.end && this.text[close] === "[")); close++) {
      if (close >= this.text.length) throw new ArithmeticError("bad array subscript");
      open += Number(this.text[close] === "[") - Number(this.text[close] === "]");
    }
    const subscript = close > this.end ? this.text.slice(this.end + 1, close - 1) : undefined;
    this.m.budget.scan(close - this.end);
    this.advance(close);
    return { name, subscript };
  }

  private keyAt({ name, subscript }: { name: string; subscript?: string }): string | undefined {
    if (subscript === undefined) return undefined;
    return this.live === false ? UNKNOWN : keyOf(this.m, name, subscript);
  }

  private read(name: string, key?: string): Integer {
    const { m } = this;
    if (this.live === false) return 0n;
    const value = valueOf(m, name, key);
    if (m.bash && lookUp(m, name).content === undefined && m.state.option("nounset") !== false) {
      m.when(this.live && m.state.option("nounset"), () => m.fail(`${name}: unbound variable`, "fatal"));
    }
    if (value === undefined) return 0n;
    if (!isKnown(value)) return undefined;
    try {
      if (m.bash) return new Evaluation(m, value, this.live).whole();
      const [, sign, digits = ""] = /^([-+]?)(.*)$/s.exec(value.trim()) ?? [];
      return value.trim() === "" ? 0n : this.number(digits, sign === "-");
    } catch (error) {
      if (!(error instanceof ArithmeticError)) throw error;
      return this.fault(error.message);
    }
  }

  private write(name: string, key: string | undefined, value: Integer): Integer {
    this.m.when(this.live, () => assign(this.m, { name, key }, String(value ?? SOLID)));
    return value;
  }

  /** An error that happens only if this part is reached. */
  private fault(message: string, happens: Truth = this.live): undefined {
    if (happens) throw new ArithmeticError(message);
    if (happens === undefined) this.m.mayFail("arithmetic");
    return undefined;
  }

  private number(token: string, negative = false): bigint {
    const [, prefix = "", digits = ""] = /^(0[xX]|\d+#|0(?=\d)|(?=\d))(.*)$/s.exec(token) ?? [];
    const base = prefix.endsWith("#") ? parseInt(prefix) : prefix === "" ? 10 : prefix === "0" ? 8 : 16;
    if (
      (digits === "" && !(this.m.bash && /^0x$/i.test(prefix))) ||
      base < 2 ||
      base > 64 ||
      (prefix.endsWith("#") && !this.m.bash)
    ) {
      throw new ArithmeticError(/^\w/.test(token) ? "invalid number" : "syntax error: operand expected");
    }
    let value = 0n;
    for (const character of base <= 36 ? digits.toLowerCase() : digits) {
      const digit = DIGITS.indexOf(character);
      if (digit < 0 || digit >= base) throw new ArithmeticError("value too great for base");
      value = value * BigInt(base) + BigInt(digit);
      // bash wraps a number that is too great, and dash takes the greatest there is.
      if (this.m.bash) value = BigInt.asIntN(64, value);
      else if (value >= 1n << 63n) value = (1n << 63n) - (negative ? 0n : 1n);
    }
    return negative ? -value : value;
  }

  private apply(operator: string, a: Integer, b: Integer): Integer {
    if (operator === "&&" && (a === 0n || b === 0n)) return 0n;
    if (operator === "||" && (a || b)) return 1n;
    if (operator === "/" || operator === "%") {
      if (b === 0n) return this.fault("division by 0");
      if (b === undefined && this.live !== false) this.m.mayFail("arithmetic");
    }
    if (operator === "**" && b !== undefined && b < 0n) return this.fault("exponent less than 0");
    return a === undefined || b === undefined ? undefined : BigInt.asIntN(64, BigInt(compute(operator, a, b)));
  }
}

const OPERATIONS: Record<string, (a: bigint, b: bigint) => bigint | boolean> = {
  "||": (a, b) => a !== 0n || b !== 0n,
  "&&": (a, b) => a !== 0n && b !== 0n,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "&": (a, b) => a & b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "<<": (a, b) => a << (b & 63n),
  ">>": (a, b) => a >> (b & 63n),
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "**": power,
};

export const compute = (operator: string, a: bigint, b: bigint): bigint | boolean => OPERATIONS[operator]?.(a, b) ?? 0n;

function power(base: bigint, exponent: bigint): bigint {
  if (exponent === 0n) return 1n;
  const half = power(base, exponent >> 1n);
  return BigInt.asIntN(64, half * half * (exponent & 1n ? base : 1n));
}

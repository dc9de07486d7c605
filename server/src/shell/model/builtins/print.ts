import { DIRECTIVE, echoOptionsOf } from "../../print-syntax";
import { quoteForBash, unescape } from "../escapes";
import type { Machine } from "../machine";
import { joinStatus, type Status } from "../state";
import { isKnown, knownPrefix, UNKNOWN } from "../values";
import { isReadonly } from "../variables";
import { assignReference } from "./read";
import { type Builtin, misuse, optionsOf } from "./builtin";

function print(m: Machine, text: string, status: Status): Status {
  m.write(1, text);
  const stream = m.stream(1);
  return stream === "any" || (stream === "closed" && text !== "") ? "unknown" : status;
}

export const echo: Builtin = (m, { items, open }) => {
  const { count, readsEscapes, endsLine } = echoOptionsOf(items, m.bash);
  const escapes = readsEscapes || m.state.option("xpg_echo") !== false;
  let text = items.slice(count).join(" ") + (open ? UNKNOWN : "");
  // Unknown text may be an option, or hold a `\c` that ends the output.
  if (!isKnown(text) && (escapes || /^(?:-[neE]*)?$/.test(knownPrefix(text)))) {
    const start = knownPrefix(text);
    return print(m, (/^-|\\/.test(start) ? "" : start) + UNKNOWN, 0);
  }
  const unescaped = escapes ? unescape(text, "echo", m) : { text, stopped: false };
  text = unescaped.text;
  return print(m, unescaped.stopped || !endsLine ? text : `${text}\n`, 0);
};

export const printf: Builtin = (m, call) => {
  const { given, operands, illegal } = optionsOf(call.items, m.bash ? "v:" : "");
  if (illegal && isKnown(illegal)) return misuse(m, call, `illegal option ${illegal}`);
  const [format, ...words] = operands;
  if (format === undefined && !call.open && !illegal) return misuse(m, call, "usage: printf format [arguments]");
  const { text, status } =
    format === undefined || call.open || !isKnown(format)
      ? {
          text: UNKNOWN,
          status: format !== undefined && /^(?:[^%\u0100-\uffff]|%s)*$/.test(format) ? 0 : ("unknown" as const),
        }
      : new Formatter(m, words).run(format);
  const target = given.get("v");
  if (target === undefined) return print(m, text, status);
  if (isReadonly(m, target)) {
    m.complain(`${target}: readonly variable`);
    return 1;
  }
  return assignReference(m, target, text.split("\0", 1)[0] ?? "")
    ? status
    : misuse(m, call, `${target}: not a valid identifier`);
};

const FORMAT_PART = new RegExp(String.raw`(?:[^%\\]|\\[^%]?)+|${DIRECTIVE.source}`, "gs");

class Formatter {
  private text = "";
  private status: Status = 0;
  private used = 0;
  private stopped = false;

  constructor(
    private readonly m: Machine,
    private readonly words: readonly string[],
  ) {}

  /** The format is used again for as long as arguments are left. */
  run(format: string): { text: string; status: Status } {
    do {
      for (const [whole, flags, width, precision, conversion] of format.matchAll(FORMAT_PART)) {
        if (this.stopped) break;
        const before = this.text.length;
        if (conversion === undefined) this.text += whole === "%%" ? "%" : unescape(whole, "format", this.m).text;
        else this.convert(flags ?? "", this.size(width), this.size(precision), conversion);
        this.m.budget.bytes(this.text.length, this.text.length - before + 32);
      }
    } while (!this.stopped && this.used > 0 && this.used < this.words.length);
    return { text: this.text, status: this.status };
  }

  private next(): string {
    return this.words[this.used++] ?? "";
  }

  private size(written: string | undefined): number | undefined {
    const size =
      written === "*" ? Number(this.integer(this.next()) ?? NaN) : written === undefined ? undefined : Number(written);
    if (size) this.m.budget.bytes(Math.abs(size));
    return size;
  }

  private convert(flags: string, width = 0, precision: number | undefined, conversion: string): void {
    if (precision !== undefined && precision < 0) precision = undefined;
    const plain = width === 0 && precision === undefined;
    const word = this.next();
    let body: string | undefined;
    if (conversion === "s") body = word;
    else if (!isKnown(word) && conversion !== "") return this.giveUp(/[diouxXq]/.test(conversion));
    else if (conversion === "c") body = word.charAt(0) || "\0";
    else if (conversion === "q" && this.m.bash) body = quoteForBash(word, "backslashes", this.m.utf8);
    else if (conversion === "b") ({ text: body, stopped: this.stopped } = unescape(word, "%b", this.m));
    else if (/[diouxXf]/.test(conversion)) return this.number(word, flags, width, precision, conversion);
    else if (/[eEgGaAF(lhjztLQn']/.test(conversion)) return this.giveUp(false);
    else {
      this.m.complain(`printf: %${conversion}: invalid directive`);
      [this.status, this.stopped] = [this.m.bash ? 1 : 2, true];
      return;
    }
    if (!plain && (!isKnown(body) || Number.isNaN(width + (precision ?? 0)))) return this.giveUp(true);
    this.pad(conversion === "c" ? body : body.slice(0, precision), flags, width);
  }

  private giveUp(goesOn: boolean): void {
    this.text += UNKNOWN;
    this.status = joinStatus(this.status, "unknown");
    this.stopped = !goesOn;
  }

  private pad(body: string, flags: string, width: number): void {
    this.text += flags.includes("-") || width < 0 ? body.padEnd(Math.abs(width)) : body.padStart(width);
  }

  private number(word: string, flags: string, width: number, precision: number | undefined, conversion: string): void {
    const signed = /[dif]/.test(conversion);
    const written = conversion === "f" ? fixed(word, precision ?? 6) : this.digits(word, conversion, precision);
    if (written === undefined || flags.includes("#") || Number.isNaN(width + (precision ?? 0)))
      return this.giveUp(true);
    const sign = written.startsWith("-") ? "-" : signed ? (/\+/.exec(flags) ?? / /.exec(flags) ?? [""])[0] : "";
    const zeros = flags.includes("0") && !flags.includes("-") && (precision === undefined || conversion === "f");
    this.pad(sign + written.replace("-", "").padStart(zeros ? width - sign.length : 0, "0"), flags, width);
  }

  private digits(word: string, conversion: string, precision = 1): string | undefined {
    const given = this.integer(word);
    if (given === undefined) return undefined;
    const value = /[di]/.test(conversion) ? given : BigInt.asUintN(64, given);
    const digits =
      value === 0n
        ? ""
        : (value < 0n ? -value : value).toString(conversion === "o" ? 8 : /x/i.test(conversion) ? 16 : 10);
    return (value < 0n ? "-" : "") + (conversion === "X" ? digits.toUpperCase() : digits).padStart(precision, "0");
  }

  /** As C reads a number: as far as it goes, with a complaint about any rest. */
  private integer(word: string): bigint | undefined {
    if (!isKnown(word)) return undefined;
    if (/^['"]/.test(word)) return /[\x80-\xff]/.test(word) ? undefined : BigInt(word.charCodeAt(1) || 0);
    const [taken = "", sign, digits = "0"] = /^\s*([-+]?)(0[xX][\da-fA-F]+|0[0-7]*|\d+)/.exec(word) ?? [];
    if (taken !== word) {
      this.m.complain(`printf: ${word}: invalid number`);
      this.status = 1;
    }
    if (digits.length > 18) return undefined;
    const value = BigInt(digits.replace(/^0(?=\d)/, "0o"));
    return sign === "-" ? -value : value;
  }
}

/** `%f` of a short decimal. Undefined where the width of the shell's floats could decide a digit. */
function fixed(word: string, precision: number): string | undefined {
  const match = /^(?:-?[1-9]\d{0,6}|0)(?:\.(\d{1,6}))?$/.exec(word || "0");
  if (!match || !(precision <= 8) || /^50*$/.test(match[1]?.slice(precision) ?? "")) return undefined;
  return Number(word).toFixed(precision);
}

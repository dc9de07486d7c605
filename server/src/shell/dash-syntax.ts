import type { SyntaxNode } from "unbash";
import type { DifferenceId } from "./difference-kinds";
import { isName, isSpecialBuiltin, type Positioned } from "./tree";

/** One character that, once inserted, makes a bash parser read a construct the way dash does. */
export interface Respelling {
  readonly at: number;
  readonly insert: "\\" | " " | '"';
  /** The quoting of all later text changes with it. */
  readonly unsettles?: boolean;
}

/** Syntax that means something to bash, and is ordinary words and operators to dash. */
export function respellingsOf(node: SyntaxNode, text: string): Respelling[] {
  if (node.type === "Script") {
    const strays = node.errors?.filter(({ message }) => message === "unexpected token ']]'") ?? [];
    return strays.map(({ pos }) => ({ at: pos, insert: "\\" }));
  }
  const apostrophe = loneApostropheIn(node);
  if (apostrophe !== undefined) {
    return [
      { at: apostrophe, insert: '"' },
      { at: apostrophe + 1, insert: '"', unsettles: true },
    ];
  }
  const respelling = respellingOf(node, text);
  return respelling ? [respelling] : [];
}

/** In `"${x:-it's}"` the apostrophe opens a quote for bash, and is text for dash. */
export function loneApostropheIn(node: SyntaxNode): number | undefined {
  const parts = node.type === "DoubleQuoted" ? node.parts : [];
  for (const { pos, text } of parts) {
    const before = /^\$\{\w+:?[-+=?][^{}"'`\\]*(?='[^}"']*\})/.exec(text)?.[0];
    if (before !== undefined) return pos + before.length;
  }
  return undefined;
}

/** Up to a character that dash takes for a bad operator, and so not for a quote, an escape or the closing brace. */
const BEFORE_BAD_OPERATOR = /^\$\{(?:\w*:?(?=["'`])|\w+:(?=\})|\w+(?=\\\}))/;

function respellingOf(node: SyntaxNode, text: string): Respelling | undefined {
  const escaped: Respelling = { at: node.pos, insert: "\\" };
  switch (node.type) {
    case "AnsiCQuoted":
      return { ...escaped, unsettles: node.text.slice(0, -1).includes("\\'") };
    case "LocaleString":
    case "TestCommand":
    case "Time":
    case "Coproc":
      return escaped;
    // These are names of programs to dash. Their full forms stop it all the same, and are named by `rejectionOf`.
    case "Function":
      return /^function(?![^\s;&|)<>])(?![ \t]+\S+[ \t]*[({])/.test(text.slice(node.pos, node.name.end + 80))
        ? escaped
        : undefined;
    case "Select":
      return /\bdo\b/.test(text.slice(node.pos, node.end)) ? undefined : escaped;
    case "ParameterExpansion": {
      const before = BEFORE_BAD_OPERATOR.exec(node.text)?.[0];
      return before === undefined ? undefined : { at: node.pos + before.length, insert: "\\", unsettles: true };
    }
    case "ArithmeticExpansion":
      return node.text.startsWith("$[") ? escaped : undefined;
    case "Assignment":
      return node.append || node.index ? escaped : undefined;
    case "ArithmeticCommand":
      return { at: node.pos + 1, insert: " " };
    case "Redirect":
      return node.operator.startsWith("&") ? { at: node.pos + 1, insert: " " } : undefined;
    case "FileDescriptor":
      return node.end - node.pos > 1 ? { at: node.end, insert: " " } : undefined;
    case "FileDescriptorVariable":
      return { at: node.end, insert: " " };
    default:
      return undefined;
  }
}

export interface Rejection extends Positioned {
  readonly id: DifferenceId;
  /** Completes "dash has no …". */
  readonly feature: string;
}

/** Syntax of bash that stops dash's parser. */
export function rejectionOf(node: SyntaxNode, text: string): Rejection | undefined {
  const reject = (id: DifferenceId, feature: string, pos = node.pos, end = node.end) => ({ id, feature, pos, end });
  switch (node.type) {
    case "ArrayValue":
      return reject("array", "arrays");
    case "CommandExpansion":
      return node.text.startsWith("$((") && node.script?.errors === undefined
        ? reject("tight-subshell", "subshell right after $(")
        : undefined;
    case "HereString":
      return reject("here-string", "here-strings");
    case "ProcessSubstitution":
      return reject("process-substitution", "process substitution");
    case "ArithmeticFor": {
      const close = text.lastIndexOf("))", node.body.pos);
      return reject("arithmetic-for", "arithmetic for loop", node.pos, close > node.pos ? close + 2 : node.end);
    }
    case "Select":
      return reject("select", "select loop", node.pos, node.name.end);
    case "For":
      if (!isName(node.name.text)) return reject("loop-name", "such loop variable", node.name.pos, node.name.end);
      return text[node.end - 1] === "}" ? reject("loop-braces", "braces around a loop's body") : undefined;
    case "Function":
      if (node.name.pos > node.pos) return reject("function-keyword", "function keyword", node.pos, node.name.end);
      if (isName(node.name.text) && !isSpecialBuiltin(node.name.text)) return undefined;
      return reject("function-name", "such function name", node.pos, node.name.end);
    case "CaseItem":
      if (!node.terminator?.endsWith("&")) return undefined;
      return reject("case-fallthrough", node.terminator, node.end - node.terminator.length);
    case "Pipeline": {
      const before = node.commands[node.operators.indexOf("|&")];
      const at = before && text.indexOf("|&", before.end);
      if (at !== undefined) return reject("pipe-both", "|&", at, at + 2);
      const negations = node.prefixes.filter((prefix) => prefix.type === "Negation").length;
      const odd = negations > 1 || (negations === 1 && node.commands.length === 0);
      return odd ? reject("negation", "repeated or lone !") : undefined;
    }
    default:
      return undefined;
  }
}

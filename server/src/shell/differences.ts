import { type CommandExpansionPart, parse, type ParameterExpansionPart, type SyntaxNode, type Word } from "unbash";
import { sliceOf } from "../text/span";
import { type Report, reportCommand } from "./command-differences";
import { loneApostropheIn, rejectionOf } from "./dash-syntax";
import { DIFFERENCE_KINDS, type DifferenceId } from "./difference-kinds";
import { atomsOf } from "./model/atoms";
import { hasBraceExpansion } from "./model/braces";
import { CapReached } from "./model/budget";
import { isBashVariable } from "./model/inherited";
import { nestsTooDeep } from "./parse";
import { fileReadBy, isBackquoted, type Positioned, spanOf, spanWithin, walk } from "./tree";
import type { Difference, World } from "./types";

/** Every place where bash and dash would part ways, in source order, whether or not it would be reached. */
export function differencesIn(text: string, env: World["env"] = new Map()): Difference[] {
  const found: Difference[] = [];
  const report: Report = (id, at) => {
    const [bash, dash, portable] = DIFFERENCE_KINDS[id];
    found.push({ id, text: sliceOf(text, spanOf(at)), span: spanWithin(text, spanOf(at)), bash, dash, portable });
  };
  new Survey(text, env, report).run();
  return found.sort((a, b) => a.span.start - b.span.start);
}

const EXPANSION_KINDS = new Map<string | undefined, DifferenceId>([
  ["Replace", "replace-expansion"],
  ["Slice", "slice-expansion"],
  ["CaseModification", "case-expansion"],
  ["Transform", "transform-expansion"],
]);

/** One pass over bash's tree, which remembers what the text so far has set up. */
class Survey {
  private readonly functions = new Set<string>();
  /** The last text that each variable was given, expansions and all. */
  private readonly assigned = new Map<string, string>();
  /** The words of the conditions so far, and options that were tried in a subshell. */
  private readonly tested = new Set<string>();
  /** How many arguments `set` gave, or the script has read. */
  private argumentCount = 0;
  private functionEnd = 0;
  private errexit = false;

  constructor(
    private readonly text: string,
    private readonly env: World["env"],
    private readonly report: Report,
  ) {}

  run(): void {
    if (nestsTooDeep(this.text)) return;
    walk(parse(this.text), (node, parent) => {
      this.note(node);
      const rejection = rejectionOf(node, this.text);
      if (rejection) this.report(rejection.id, rejection);
      this.visit(node, parent);
      const inner = isBackquoted(node) ? node.script?.source : undefined;
      // Unescaped, the script has offsets of its own, so all that is in it is shown at the backquotes.
      if (inner !== undefined) new Survey(inner, this.env, (id) => this.report(id, node)).run();
      return inner === undefined;
    });
  }

  private note(node: SyntaxNode): void {
    if (node.type === "Function") {
      this.functions.add(node.name.value);
      this.functionEnd = Math.max(this.functionEnd, node.end);
    } else if (node.type === "Assignment") {
      this.assigned.set(node.name, node.value.type === "Word" ? node.value.value : "");
    } else if (node.type === "For") {
      this.assigned.set(node.name.text, "");
    } else if (node.type === "Subshell") {
      const [only, ...others] = node.body.commands;
      if (only?.command.type === "Command" && others.length === 0) this.noteTested(only.command.args);
    } else if (node.type === "Command") {
      const name = node.name?.value;
      if (name === "[" || name === "test") this.noteTested(node.args);
      if (name === "getopts") this.tested.add("$#");
      if (name !== "set") return;
      if (node.args[0] && !/^[-+]\w/.test(node.args[0].text)) {
        const words = node.args.filter(({ text }) => text !== "--");
        this.argumentCount = words.some(({ text }) => /[$`*?{]/.test(text)) ? Infinity : words.length;
      }
      const options = node.args.map(({ text }) => text).join(" ");
      if (/(?:^| )[-+](?:\w*e|\w*o errexit)/.test(options))
        this.errexit = /(?:^| )-(?:\w*e|\w*o errexit)/.test(options);
    }
  }

  private noteTested(words: readonly { text: string }[]): void {
    for (const { text } of words) this.tested.add(text.replaceAll('"', ""));
  }

  private visit(node: SyntaxNode, parent: SyntaxNode | undefined): void {
    const { report } = this;
    switch (node.type) {
      case "Command":
        if (this.functions.has(node.name?.value ?? "")) return;
        return reportCommand(
          node,
          {
            argumentCount: this.argumentCount,
            inFunction: node.pos < this.functionEnd,
            guarded: (text) => this.tested.has(text.replaceAll('"', "")),
          },
          report,
        );
      case "Case": {
        if (!isWide(node.word.value + this.valueOf(node.word.value.replace(/[${}]/g, "")))) return;
        const patterns = node.items.flatMap(({ pattern }) => pattern);
        for (const word of patterns) if (word.parts?.some(({ text }) => text === "?")) report("character-count", word);
        return;
      }
      case "Word":
        return this.visitWord(node, parent);
      case "Assignment":
        if (node.value.type === "ArrayValue") return;
        if (node.append || node.index) report(node.index ? "element-assignment" : "append", node);
        else if (parent?.type === "Command" && parent.name && parent.name.pos < node.pos) this.visitBraces(node.value);
        return;
      case "AnsiCQuoted":
        return report(
          node.text.slice(0, -1).replaceAll("\\\\", "").includes("\\'") ? "ansi-c-apostrophe" : "ansi-c-quote",
          node,
        );
      case "DoubleQuoted": {
        const pos = loneApostropheIn(node);
        return pos === undefined ? undefined : report("default-apostrophe", { pos, end: pos + 1 });
      }
      case "LocaleString":
        return report("locale-quote", node);
      case "Redirect":
        if (node.operator.startsWith("&")) report("redirect-both", node);
        else if (node.operator === ">&" && /^[^$`]*[^\d$`-][^$`]*$/.test(node.target?.value ?? ""))
          report("duplicate-to-file", node);
        return;
      case "FileDescriptor":
      case "FileDescriptorVariable":
        return node.end - node.pos > 1 ? report("wide-descriptor", node) : undefined;
      case "SimpleExpansion":
        return this.visitName(node.text.slice(1), node);
      case "ParameterExpansion":
        return this.visitExpansion(node);
      case "CommandExpansion":
        return this.visitSubstitution(node);
      case "ArithmeticExpansion":
        return node.text.startsWith("$[") ? report("old-arithmetic", node) : this.visitArithmetic(node);
      case "ArithmeticCommand":
        return report("arithmetic-command", node);
      case "TestCommand":
        return report("double-bracket", node);
      case "Time":
        return report("bash-keyword", node);
      case "Coproc":
        return report("bash-keyword", { pos: node.pos, end: node.pos + "coproc".length });
      case "Function":
        return node.body.type === "CompoundList" && node.body.commands.length > 0
          ? report("function-body", node)
          : undefined;
    }
  }

  private visitWord(word: Word, parent: SyntaxNode | undefined): void {
    const expands = ["Command", "For", "ArrayValue", "Redirect"].includes(parent?.type ?? "");
    const isPattern = parent?.type === "CaseItem" || parent?.type === "Remove";
    if (!expands && !isPattern) return;
    if (expands) this.visitBraces(word);
    const bare = atomsOf(word)
      .map((atom) => (typeof atom === "string" ? atom.replace(/\\./gs, "_") : "$"))
      .join("");
    if (expands && /^[A-Za-z_]\w*=(?:.*:)?~(?:[/:]|$)/s.test(bare)) this.report("argument-tilde", word);
    const caret = bare.indexOf("[^");
    if (caret >= 0 && bare.includes("]", caret + 3)) this.report("caret-negation", word);
  }

  private visitBraces(word: Word): void {
    try {
      if (!word.text.includes("{") || !hasBraceExpansion(atomsOf(word))) return;
      this.report(/\{\\?"[^"]*":/.test(word.text) ? "json-braces" : "brace-expansion", word);
    } catch (error) {
      if (!(error instanceof CapReached)) throw error;
    }
  }

  private visitName(name: string, at: Positioned): void {
    if (/^\d+$/.test(name)) this.argumentCount = Math.max(this.argumentCount, Number(name));
    if (isBashVariable(name) && !this.env.has(name) && !this.assigned.has(name)) this.report("bash-variable", at);
  }

  private visitExpansion(node: ParameterExpansionPart): void {
    const { parameter, prefix, index, operation } = node;
    const kind = index
      ? "array-expansion"
      : prefix === "!"
        ? "indirect-expansion"
        : EXPANSION_KINDS.get(operation?.type);
    if (kind) return this.report(kind, node);
    this.visitName(parameter, node);
    const counts = prefix === "#" || (operation?.type === "Remove" && operation.operand.text.includes("?"));
    if (counts && isWide(this.valueOf(parameter))) this.report("character-count", node);
    if (/^[@*]$/.test(parameter) && (prefix === "#" || operation?.type === "Remove"))
      this.report("argument-list", node);
  }

  private valueOf(name: string): string {
    return this.assigned.get(name) ?? this.env.get(name) ?? "";
  }

  private visitSubstitution(node: CommandExpansionPart): void {
    if (!node.script) return;
    if (fileReadBy(node.script)) this.report("read-file", node);
    else if (this.errexit && node.script.commands.length > 1) this.report("errexit-substitution", node);
  }

  private visitArithmetic(node: SyntaxNode & { text: string }): void {
    const bare = withoutExpansions(node.text.slice(3, -2));
    if (/\*\*|[A-Za-z_]\w*\s*(?:\+\+|--)\s*(?![\w$(\s])|\d#|[,"[]/.test(bare))
      this.report("arithmetic-extension", node);
    else if (/(?<![\w$)]\s*)(?:\+\+|--)\s*[A-Za-z_]/.test(bare)) this.report("prefix-increment", node);
    if (/[/%]=?\s*0+(?!\w)/.test(bare)) this.report("division-by-zero", node);
    const names = bare.match(/(?<![\w$#])[A-Za-z_]\w*\b(?!\s*=[^=])/g) ?? [];
    for (const name of names) this.visitName(name, node);
    if (names.some((name) => !/[$`]|^\s*[-+]?(?:\d\w*)?\s*$/.test(this.valueOf(name))))
      this.report("arithmetic-variable", node);
  }
}

const isWide = (text: string): boolean => /[\x80-\uffff]/.test(text);

/** Puts `$` in place of each `${…}`, `$(…)` and backquoted command. */
function withoutExpansions(expression: string): string {
  let bare = "";
  let depth = 0;
  for (const [token] of expression.matchAll(/`[^`]*`|\$[({#]|./gs)) {
    if (depth > 0) depth += /^\$?[({]$/.test(token) ? 1 : /^[)}]$/.test(token) ? -1 : 0;
    else {
      bare += token.length > 1 ? "$" : token;
      if (/^\$[({]$/.test(token)) depth = 1;
    }
  }
  return bare;
}

import { runsUnseenCode } from "../../embedded/shell/consumers";
import { innerProgramsOf } from "../../embedded/shell/inner-programs";
import { invocationOf, UNKNOWN } from "../../embedded/shell/invocation";
import type { Shell } from "../../embedded/shell/shell";
import {
  ancestorsOf,
  type Assignment,
  type Command,
  type Parameter,
  type Redirection,
  type ShellNode,
  textOf,
  type Word,
} from "../../embedded/shell/tree";
import { groupBy } from "../../text/collections";
import { query } from "../../incremental/query";
import { sliceOf } from "../../text/span";
import { handlingOfArgument, handlingOfInput } from "./programs";
import { scriptUsesOf } from "./script-uses";
import { type Use, use, VariableUses } from "./use";

const functionAround = (node: ShellNode) => ancestorsOf(node).find((around) => around.kind === "function");

/** A function's arguments count as one variable. */
const variableOf = (read: Parameter) =>
  /^[\d@*]/.test(read.name) ? `${functionAround(read)?.name ?? ""}()` : read.name;

/** It can read a variable that it does not name. */
function readsAnyVariable(command: Command): boolean {
  const { name = "", words } = command;
  const options = words.slice(1).map(({ value }) => value ?? "");
  if (name === "set") return options.length === 0 || options.some((option) => /^-\w*a|^allexport$/.test(option));
  if (/^(?:declare|typeset|local)$/.test(name)) return options.some((option) => /^-\w*[inpx]/.test(option));
  return name === "trap" ? options[0]?.includes("$") !== false : runsUnseenCode(command);
}

/** Variables that programs read, and that the environment may already export. */
const READ_BY_PROGRAMS =
  /^(?:(?:GIT|GH|LD|LC|NODE|NPM|CARGO|DOCKER)_|PYTHON|GO[A-Z]+$)|^(?:PATH|HOME|IFS|EDITOR|PAGER)$/;

const redirectsStdout = ({ operator, descriptor = "1" }: Redirection) => operator.includes(">") && descriptor === "1";

const isDiscarded = ({ operator, target }: Redirection) =>
  operator === ">&" ? target.value === "2" : /^\/dev\/(?:null|stderr)$/.test(target.value ?? "");

class ShellUses {
  private readonly variables = new VariableUses();
  private readonly reads: ReadonlyMap<string, readonly Parameter[]>;
  private readonly functions: ReadonlySet<string>;
  /** Those that are exported, or named in arithmetic or in a test. */
  private readonly readUnseen: ReadonlySet<string>;
  private readonly hasUnseenReads: boolean;
  private readonly movesStreams: boolean;

  constructor(private readonly shell: Shell) {
    const { nodes, commands, unknown, text } = shell;
    const parameters = nodes.filter((node) => node.kind === "parameter");
    this.reads = groupBy(parameters, variableOf);
    this.functions = new Set(nodes.flatMap((node) => (node.kind === "function" ? [node.name] : [])));
    const naming = nodes.filter(
      (node) => node.kind === "arithmetic" || (node.kind === "command" && /^(?:export|let)$/.test(node.name ?? "")),
    );
    this.readUnseen = new Set(naming.flatMap((node) => sliceOf(text.text, node).match(/(?<![$\w{])\w+/g) ?? []));
    this.hasUnseenReads =
      unknown.length > 0 || commands.some(readsAnyVariable) || parameters.some(({ prefix }) => prefix === "!");
    this.movesStreams = commands.some(({ name, words }) => name === "exec" && words.length === 1);
  }

  /** The uses of the text that a word, or a part of one, expands to. */
  ofText(node: ShellNode): readonly Use[] {
    const { parent } = node;
    switch (parent?.kind) {
      case "word":
      case "single-quoted":
      case "double-quoted":
        return this.ofText(parent);
      case "assignment":
        return this.ofAssignment(parent);
      case "for":
        return parent.variable?.value ? this.ofVariable(parent.variable.value) : use("parsed", "arithmetic");
      case "heredoc":
        return this.ofInput(parent.parent?.parent);
      case "redirection":
        return parent.operator === "<<<" ? this.ofInput(parent.parent) : use("data", "a redirection");
      case "command":
        return node.kind === "word" ? this.ofArgument(parent, node) : use("unknown", "a command");
      case "case":
      case "case-arm":
        return use("compared", "case");
      case "arithmetic":
        return use("parsed", "arithmetic");
      default:
        return use("unknown", "an expansion");
    }
  }

  private ofAssignment({ name, parent }: Assignment): readonly Use[] {
    if (parent?.kind !== "command" || parent.words.length === 0 || parent.declarations.length > 0) {
      return this.ofVariable(name);
    }
    const program = innerProgramsOf(this.shell).find(({ command }) => command === parent);
    if (!program || program.language === "shell" || program.gaps.length > 0 || READ_BY_PROGRAMS.test(name)) {
      return use("unknown", `the environment of ${parent.name ?? "a command"}`);
    }
    return scriptUsesOf(program, program.language)
      .ofEnvironment(name)
      .flatMap((found) => (found.kind === "printed" ? this.ofOutput(parent) : found));
  }

  private ofVariable(name: string): readonly Use[] {
    if (this.hasUnseenReads || this.readUnseen.has(name) || READ_BY_PROGRAMS.test(name)) {
      return use("unknown", `whatever reads ${name}`);
    }
    const isWhole = ({ prefix, operator = "" }: Parameter) => !prefix && /^(?::?[-?])?$/.test(operator);
    return this.variables.of(name, () =>
      (this.reads.get(name) ?? []).flatMap((read) =>
        isWhole(read) ? this.ofText(read) : use("unknown", sliceOf(this.shell.text.text, read)),
      ),
    );
  }

  private ofArgument(command: Command, word: Word): readonly Use[] {
    if (this.functions.has(command.name ?? "")) return this.ofVariable(`${command.name}()`);
    const invocation = invocationOf(command);
    const index = invocation?.args.indexOf(word) ?? -1;
    if (!invocation || index < 0) return use("unknown", "the name of a command");
    const { program, wrappers } = invocation;
    // Other runners may join their arguments into one command line.
    const runner = wrappers.find((name) => !/^(?:command|builtin|exec|nice|nohup|time|timeout)$/.test(name));
    if (runner) return use("unknown", runner);
    const args = invocation.args.map((each) => textOf(each, UNKNOWN));
    if (/^(?:\[\[?|test)$/.test(program)) return usesInTest(args, index);
    const isFormat = program === "printf" && index === 0 && word.value === undefined;
    const handling = isFormat ? "parsed" : handlingOfArgument(program, args, index);
    const isInCode = !/^(?:echo|printf)$/.test(program) && /["'{;|]/.test(args[index]?.replace(/^"|"$/g, "") ?? "");
    if (isInCode && handling !== "parsed") return use("unknown", program);
    return handling === "relayed" ? this.ofOutput(command) : use(handling, program);
  }

  private ofInput(reader: ShellNode | undefined): readonly Use[] {
    const name = reader?.kind === "command" ? reader.name : undefined;
    if (!reader || !name || this.functions.has(name)) return use("unknown", "a pipe");
    const handling = handlingOfInput(name);
    return handling === "relayed" ? this.ofOutput(reader) : use(handling, name);
  }

  private ofOutput(node: ShellNode): readonly Use[] {
    if (this.movesStreams) return use("unknown", "exec");
    const redirection = "redirections" in node ? node.redirections.findLast(redirectsStdout) : undefined;
    if (redirection) {
      const joins = (around: ShellNode) => "redirections" in around && around.redirections.length > 0;
      const isLost = isDiscarded(redirection) && !ancestorsOf(node).some(joins);
      return isLost ? use("printed", "the log") : use("unknown", "a file");
    }
    const { parent } = node;
    if (!parent) return use("printed", "the tool's output");
    if (parent.kind === "substitution") {
      return /^[<>]/.test(parent.opener) ? use("unknown", "a pipe") : this.ofText(parent);
    }
    if (parent.kind === "function") {
      const calls = () => this.shell.commands.filter(({ name }) => name === parent.name);
      return this.variables.of(`the output of ${parent.name}`, () => calls().flatMap((call) => this.ofOutput(call)));
    }
    const next = parent.kind === "pipeline" && parent.stages[parent.stages.findIndex((stage) => stage === node) + 1];
    return next ? this.ofInput(next) : this.ofOutput(parent);
  }
}

function usesInTest(args: readonly string[], index: number): Use[] {
  const operator = args[index - 1] ?? "";
  if (/^-[nz]$/.test(operator)) return use("emptiness", "a test");
  return use(/^-[defrswxL]$/.test(operator) ? "data" : "compared", "a test");
}

const usesIn = query((shell: Shell) => new ShellUses(shell));

/** Where the text of a word goes, through variables, functions, pipes and substitutions. */
export const usesOfWord = (shell: Shell, word: Word): readonly Use[] => usesIn(shell).ofText(word);

import { pythonImportsOf } from "../../embedded/python/imports";
import { workspaceImportIn } from "../../embedded/script/python-isolation";
import { scriptOf } from "../../embedded/script/script";
import { symbolOf } from "../../embedded/script/tokens";
import { type InnerProgram, innerProgramsOf } from "../../embedded/shell/inner-programs";
import { type Shell, shellOf } from "../../embedded/shell/shell";
import { type ToolBody, toolBodiesOf } from "../../model/bodies";
import { renderBody } from "../../render/body";
import { readScript } from "../../shell/read-script";
import { scanBracedForms } from "../../syntax/strings/braced-forms";
import { propertyOf } from "../../syntax/properties";
import { sameSyntax } from "../../syntax/same-program";
import { scanTemplate } from "../../syntax/strings/template";
import { replace } from "../../text/edits";
import { type Refusal, refuse } from "../../text/remedy";
import { indentationAt } from "../../text/site";
import { sliceOf } from "../../text/span";
import { excerpt } from "../../text/words";
import { mayBeMissing, type Variable, variableOf } from "./python-environment";
import { type Plan, type Refactoring, type Target, withText } from "./refactoring";
import { lineOf, replaceString } from "./replace-string";

// A script runs as `python3 -I FILE`, with no shell, no arguments and no variables of its own.

function shellWork(shell: Shell, { command, invocation, options, word }: InnerProgram): string | undefined {
  const [only, ...others] = shell.root.statements;
  if (only !== command || others.length > 0 || command.negated || command.background || shell.unknown.length > 0) {
    return "The command does more than run Python";
  }
  if (shell.comments.length > 0) return "The command has a comment of the shell's";
  if (command.redirections.length > 0) return "The command has a redirection";
  if (command.name !== "python3")
    return `The command runs ${excerpt(command.name ?? invocation.program)}, and a script runs python3`;
  const option = options.find((found) => !["-c", "-I", "-Ic"].includes(found));
  if (option) return `A script cannot have the option ${option}`;
  if (word.parts.some((part) => part.kind === "literal"))
    return "Part of the program stands outside its quotes, which Python never sees";
  return command.words.at(-1) === word ? undefined : "The program is given arguments, and a script gets none";
}

function programProblem(body: ToolBody, program: InnerProgram): string | undefined {
  const { text } = program.text;
  const forms = body.expandsEnvironment ? [...scanBracedForms(body.text.text), ...scanBracedForms(text)] : [];
  const filled = [
    ...program.gaps.map((gap) => sliceOf(text, gap)),
    ...[...scanTemplate(text), ...forms].map(({ source }) => source),
  ];
  if (filled[0] !== undefined) return `${excerpt(filled[0], 40)} would not give the same text in a script`;

  const script = scriptOf(program, "python");
  if (script.syntax().status === "error") return "The program that Python receives does not parse";
  const known = script.tokens.map(symbolOf).find((name) => name === "argv" || name === "__file__");
  if (known) return `The program reads ${known}, which differs in a script`;
  if (/^(?:.*\n)?[ \t]*#.*coding[:=]/.test(text)) return "The program names an encoding, which counts only in a file";
  if (pythonImportsOf(program).some((name) => name.startsWith("__future__")) && program.command.assignments.length > 0)
    return "No line may come before a __future__ import";
  const isIsolated = program.options.some((option) => option.includes("I"));
  const local = isIsolated ? undefined : workspaceImportIn(program);
  return local && `A script runs isolated, where ${local} may not find the same code`;
}

/** Reads the rendered command with the other shell parser, which must find the same program and variables. */
function disagreement(body: ToolBody, program: InnerProgram, variables: readonly Variable[]): string | undefined {
  const sample = (source: string) => `it's "${source.slice(2, -2)}" $x`;
  const { text } = renderBody(body.text, {
    form: "command",
    lookup: ({ source }) => ({ from: "invented", value: sample(source) }),
  });
  const { commands } = readScript(text.text, "bash", { env: new Map(), commands: new Map() });
  const assignments = variables.map(({ name, pieces }) => ({
    name,
    value: pieces.map((piece) => (typeof piece === "string" ? piece : sample(piece.source))).join(""),
  }));
  const expected = [{ argv: ["python3", ...program.options, program.text.text], assignments }];
  const found = commands.map(({ argv, assignments }) => ({ argv, assignments }));
  return sameSyntax(expected, found) ? undefined : "bash may hand Python something else";
}

function planFor(
  target: Target,
  body: ToolBody,
  program: InnerProgram,
  variables: readonly Variable[],
): Plan | Refusal {
  const { property } = body;
  const received = program.text.text;
  const prelude = ["import os", ...variables.map(({ line }) => line)].join("\n");
  const text = variables.length === 0 ? received : `${prelude}${received.startsWith("\n") ? "" : "\n"}${received}`;
  const edit = (["block", "raw", "quoted"] as const).map((form) => replaceString(target, text, form)).find(Boolean);
  if (!edit) return refuse("string-form", "No form of string in this file can hold the program as it is.");
  const key = (name: string) => ({ ...property.key, text: name });
  return {
    kind: "plan",
    edits: [replace(property.key.site, `language: python\n${indentationAt(property.site)}script`), edit],
    replaces: property,
    by: [
      { ...property, key: key("language"), value: { kind: "word", text: "python" } },
      { ...property, key: key("script"), value: withText(target.literal, text) },
    ],
    disprove: () => disagreement(body, program, variables),
  };
}

/** The command as written: a member of a group is taken without its parameters. */
function commandOf(target: Target): ToolBody | undefined {
  const declaration = target.items.at(-2);
  if (declaration?.kind !== "tool" || !target.literal.value.text.includes("python")) return undefined;
  const { name, kind, properties } = declaration;
  const compiled = target.unit.nodes.get(name.text);
  const node = compiled?.declaration === declaration ? compiled : { name: "", kind, properties, declaration };
  return toolBodiesOf(node).find(({ field, property }) => field === "command" && property === lineOf(target));
}

export function pythonToScript(target: Target): Refactoring[] {
  const body = commandOf(target);
  const program =
    body &&
    innerProgramsOf(shellOf(body.text)).find(
      ({ language, options }) => language === "python" && options.at(-1)?.endsWith("c"),
    );
  if (!body || !program) return [];
  const offer = (plan: Plan | Refusal, caveat = ""): Refactoring[] => [
    { kind: "rewrite", title: `Move the Python program into script:${caveat}`, plan },
  ];

  const rival = ["script", "language", "action"].find((key) => propertyOf(body.node, key));
  const problem = rival
    ? `The tool has ${rival}: already`
    : (shellWork(shellOf(body.text), program) ?? programProblem(body, program));
  if (problem) return offer(refuse("shell-needed", `${problem}.`));
  const variables: Variable[] = [];
  for (const assignment of program.command.assignments) {
    const variable = variableOf(target.unit, body, assignment);
    if ("reason" in variable) return offer(variable);
    variables.push(variable);
  }
  const caveat = variables.some((variable) => mayBeMissing(target.unit, variable))
    ? " (a missing value will fail the tool)"
    : "";
  return offer(planFor(target, body, program, variables), caveat);
}

import { query } from "../incremental/query";
import type { Property, StringLiteral } from "../syntax/ast";
import { type Holder, mappedTextOf, propertyOf, textAt } from "../syntax/properties";
import type { MappedText } from "../text/mapped-text";
import type { BotNode } from "./graph";
import { inNodes } from "./lists";
import type { Unit } from "./unit";

export type BodyLanguage = "bash" | "sh" | "javascript" | "python";

interface ProgramText {
  /** What the engine runs it with. */
  readonly language: BodyLanguage;
  /** Decoded, with a group's parameters filled in. */
  readonly text: MappedText;
  readonly property: Property;
  /** Absent for a bare word. */
  readonly literal?: StringLiteral;
}

export interface ToolBody extends ProgramText {
  readonly field: "command" | "script" | "postcondition";
  readonly node: BotNode;
  /** False under `env_expansion: none`. */
  readonly expandsEnvironment: boolean;
  /** A `command:` that is not shell text, but the name of a built-in or MCP tool. */
  readonly namesTool: boolean;
}

/** A sandbox's `post_create:`. The engine fills in neither references nor `${NAME}` there. */
export interface SetupBody extends ProgramText {
  readonly field: "post_create";
  /** Absent for the workflow's sandbox. */
  readonly node?: BotNode;
}

export type Body = ToolBody | SetupBody;

const SCRIPT_LANGUAGES = new Map<string, BodyLanguage>([
  ["sh", "sh"],
  ["bash", "bash"],
  ["js", "javascript"],
  ["node", "javascript"],
  ["py", "python"],
  ["python", "python"],
  ["python3", "python"],
]);

/** The language of a tool's `script:`. Undefined if `language:` is half typed or names one that the engine lacks. */
export const scriptLanguageOf = (tool: Holder): BodyLanguage | undefined =>
  propertyOf(tool, "language") ? SCRIPT_LANGUAGES.get(textAt(tool, "language") ?? "") : "sh";

export const isShell = ({ language }: Body): boolean => language === "bash" || language === "sh";

function programText(property: Property | undefined, language: BodyLanguage | undefined): ProgramText | undefined {
  const text = mappedTextOf(property?.value);
  if (!property || property.broken || !text || !language) return undefined;
  return { language, text, property, literal: property.value?.kind === "string" ? property.value : undefined };
}

/** A tool's command or script, and its postcondition. A body with a syntax error in its line is left out. */
export const toolBodiesOf = query((node: BotNode): readonly ToolBody[] => {
  if (node.kind !== "tool") return [];
  const expandsEnvironment = textAt(node, "env_expansion") !== "none";
  return (["command", "script", "postcondition"] as const).flatMap((field) => {
    const program = programText(propertyOf(node, field), field === "script" ? scriptLanguageOf(node) : "bash");
    if (!program) return [];
    const namesTool = field === "command" && !/[ \t|&;><$`(){}"'/]/.test(program.text.text);
    return [{ ...program, field, node, expandsEnvironment, namesTool }];
  });
});

export function setupBodyOf(holder: Holder | undefined, node?: BotNode): SetupBody | undefined {
  const program = programText(propertyOf(holder, "sandbox", "post_create"), "sh");
  return program && { ...program, field: "post_create", node };
}

export const toolBodies = inNodes(toolBodiesOf);

const setupBodiesOfNodes = inNodes((node) => [setupBodyOf(node, node)].filter((body) => body !== undefined));

const setupBodyOfWorkflow = query((unit: Unit) => setupBodyOf(unit.settings));

export const setupBodies = query((unit: Unit): readonly SetupBody[] =>
  [setupBodyOfWorkflow(unit), ...setupBodiesOfNodes(unit)].filter((body) => body !== undefined),
);

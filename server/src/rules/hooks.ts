import type { SetupBody, ToolBody } from "../model/bodies";
import type { BotEdge, BotNode } from "../model/graph";
import type { Passage } from "../model/passages";
import type { Unit } from "../model/unit";
import type { Prompt } from "../model/unit-contents";
import type { Declaration } from "../syntax/ast";

/**
 * What a rule or an engine check may look at. Each hook is a plain function, which may read anything in the unit. Choose
 * the narrowest that fits: after an edit, a hook is called again only where something that it read has changed.
 */
export interface Hooks<Report> {
  /** Each declaration as it is written, the nodes of groups included. The workflow comes without its edges. */
  checkDeclaration?(declaration: Declaration, report: Report, unit: Unit): void;
  /** Each node, and a group's once for each use. Findings are about that node, unless they say otherwise. */
  checkNode?(node: BotNode, report: Report, unit: Unit): void;
  /** Each edge, and a group's once for each use. Findings are about that edge, unless they say otherwise. */
  checkEdge?(edge: BotEdge, report: Report, unit: Unit): void;
  /** Each command, script and postcondition of each tool. Findings are about that tool. */
  checkBody?(body: ToolBody, report: Report, unit: Unit): void;
  /** Each `post_create:`. */
  checkSetup?(body: SetupBody, report: Report, unit: Unit): void;
  /** Each prompt, declared or in the bundle's `prompts/`. */
  checkPrompt?(prompt: Prompt, report: Report, unit: Unit): void;
  /** Each template and expression. A prompt's text comes once for each node that uses it. */
  checkPassage?(passage: Passage, report: Report, unit: Unit): void;
  /** The whole unit, after the other hooks. */
  check?(unit: Unit, report: Report): void;
}

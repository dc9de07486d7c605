import type { BotNode } from "../../../../model/graph";
import { defaultsOf, setLine, settledText } from "../../../../model/settings";
import { keyText, linesOf, propertyOf, textAt, textsOf } from "../../../../syntax/properties";
import { unknownName } from "../../../unknown-name";
import { defineEngineCheck } from "../../check";
import { error, warning } from "../../codes";
import { firstHere, lacks, repeatsIn, valueSite } from "../lines";
import { calledToolOf, capabilitiesOpening } from "./host-tools";
import { presenceCheck } from "./presence";

/** The actions that the engine serves itself, with the capability that each needs. */
const BOARD_ACTIONS = new Map([
  ["board.issue.list", "board.read"],
  ["board.issue.get", "board.read"],
  ["board.issue.create", "board.create"],
  ["board.issue.label", "board.label"],
  ["board.issue.transition", "board.move"],
]);

const isAction = (node: BotNode) => settledText(node, "action") !== undefined;
const isBoardAction = (node: BotNode) => settledText(node, "action")?.startsWith("board.") === true;
const mayReadCapabilities = (node: BotNode) =>
  isBoardAction(node) || capabilitiesOpening(calledToolOf(node)).length > 0;

const onTools = { kinds: ["tool"] } as const;

export const actionPropertyChecks = presenceCheck([
  {
    ...onTools,
    code: "C261",
    keys: ["connection"],
    when: (node) => isAction(node) && !isBoardAction(node),
    lacking: "needs a connection:, which holds the credential for its action.",
    ...error("Or it has none, and is not a `board.*` action."),
  },
  {
    ...onTools,
    code: "C262",
    keys: ["recovery"],
    when: isAction,
    having: "would let a model repair the call, which an action does not allow.",
    ...error("An action has `recovery:`."),
  },
  {
    ...onTools,
    code: "C262",
    keys: ["policy"],
    when: (node) => isAction(node) && textAt(node, "policy") === "recover",
    having: "cannot be recover on an action, where no model may repair the call.",
    ...error("Or it has `policy: recover`."),
  },
  {
    ...onTools,
    code: "C263",
    keys: ["postcondition"],
    when: isAction,
    having: "is not allowed on an action, whose own answer says whether it worked.",
    ...error("An action has a `postcondition:`."),
  },
  {
    ...onTools,
    code: "C266",
    keys: ["connection", "params", "retry", "timeout"],
    when: (node) => lacks(node, "tool", "action"),
    having: "is read only for an action:, so here it has no effect.",
    ...warning("A tool with no `action:` has `connection:`, `params:`, `retry:` or `timeout:`."),
  },
  {
    ...onTools,
    code: "C332",
    keys: ["capabilities"],
    when: (node) => !mayReadCapabilities(node) && !node.declaration.broken,
    having: "grants nothing to a tool that neither calls the board nor names one of the engine's tools.",
    ...warning("A tool has `capabilities:` that nothing reads."),
  },
  {
    ...onTools,
    code: "C333",
    keys: ["connection"],
    when: isBoardAction,
    having: "has no effect on a board action, which needs no credential.",
    ...warning("A `board.*` action has a `connection:`."),
  },
  {
    ...onTools,
    code: "C335",
    keys: ["retry"],
    when: isBoardAction,
    having: "has no effect on a board action.",
    ...warning("A `board.*` action has `retry:`."),
  },
]);

export const actionChecks = defineEngineCheck({
  codes: {
    C264: error("A key of an action's `params:` is empty or repeated."),
    C334: warning("A `board.*` action lacks the capability that it needs."),
    C336: warning("A `board.*` action is not one that the engine serves."),
  },
  checkNode(node, report, unit) {
    const defaults = defaultsOf(unit);
    const [line, name] = [setLine(node, "action"), settledText(node, "action")];
    if (node.kind !== "tool" || !line || name === undefined) return;
    const parameters = linesOf(propertyOf(node, "params"));
    for (const { key } of parameters) {
      if (key.text.trim() === "") report("C264", { at: key.site, message: "This parameter has no name." });
    }
    for (const { first, later } of repeatsIn(parameters, (parameter) => keyText(parameter).trim())) {
      const message = `The parameter ${later.key.text} is given twice.`;
      report("C264", { at: later.key.site, message, related: firstHere(first.key.site) });
    }
    if (!isBoardAction(node)) return;
    const at = valueSite(line);
    const needed = BOARD_ACTIONS.get(name);
    const own = propertyOf(node, "capabilities");
    if (needed === undefined) {
      const message = `The board has no action ${name}, so the bot is refused at launch.`;
      report("C336", unknownName({ at, name, known: BOARD_ACTIONS, message }));
    } else if (
      defaults.whole &&
      !node.declaration.broken &&
      !(own ? textsOf(own) : defaults.capabilities).includes(needed)
    ) {
      const note = own && "The tool's own list of capabilities replaces the workflow's.";
      report("C334", {
        at,
        message: `${name} will be refused, because the tool lacks the capability ${needed}.`,
        note,
      });
    }
  },
});

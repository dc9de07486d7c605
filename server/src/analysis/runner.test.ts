import { expect, test } from "vitest";
import { query } from "../incremental/query";
import type { Unit } from "../model/unit";
import type { Finding } from "../rules/finding";
import type { Hooks } from "../rules/hooks";
import type { Report } from "../rules/rule";
import { filesOf, MAIN, workspaceOf } from "../testing/bots";
import { type Found, runnerOf } from "./runner";

const BOT = `prompt ask:
  Is {{vars.a}} good?

tool t:
  command: "echo t"
  postcondition: "test -f x"

workflow w:
  entry: t
  sandbox:
    post_create: "make"
  t -> done
`;

/** Gives the unit of each text in turn. */
function typing(): (text: string) => Unit {
  const workspace = workspaceOf(filesOf(""));
  return (text) => {
    workspace.setText(MAIN, text);
    return workspace.snapshot().unitOf(MAIN)!;
  };
}

const findingsOf = (hooks: Hooks<Report>) => {
  const run = runnerOf<Report, Found>(hooks, (add) => (finding) => add({ finding }));
  return (unit: Unit) => run(unit).map(({ finding }) => finding);
};

test("each hook is given its subjects, and a finding is about the node or edge in hand", () => {
  const said = (message: string) => ({ message }) as Finding;
  const unit = typing()(BOT);
  const found = findingsOf({
    checkDeclaration: ({ kind }, report) => report(said(kind)),
    checkNode: ({ name }, report) => report(said(name)),
    checkEdge: ({ to }, report) => report(said(to)),
    checkBody: ({ field }, report) => report(said(field)),
    checkSetup: ({ field }, report) => report(said(field)),
    checkPrompt: ({ name }, report) => report(said(name)),
    checkPassage: ({ place }, report) => place === "prompt" && report(said("passage")),
    check: (_, report) => report(said("unit")),
  })(unit);
  const messagesAbout = (about: unknown) => found.filter((one) => one.about === about).map(({ message }) => message);
  expect(messagesAbout(unit.nodes.get("t"))).toEqual(["t", "command", "postcondition"]);
  expect(messagesAbout(unit.edges[0])).toEqual(["done"]);
  expect(messagesAbout(undefined)).toEqual(["prompt", "tool", "workflow", "post_create", "ask", "passage", "unit"]);
});

test("a hook sees an edit to anything that it read, and its findings outlast other edits", () => {
  const typed = typing();
  const run = findingsOf({
    checkNode: ({ declaration }, report, unit) => report({ at: declaration.site, message: `${unit.vars.has("a")}` }),
  });
  const [before] = run(typed(BOT));
  expect(run(typed(BOT.replace("good", "bad")))[0]).toBe(before);
  expect([before, ...run(typed(`vars:\n  a: int\n\n${BOT}`))].map(({ message }) => message)).toEqual(["false", "true"]);
});

test("a query keyed on one of a unit's maps is right after an edit, whoever asks first", () => {
  const typed = typing();
  const namesIn = query((nodes: Unit["nodes"]) => [...nodes.keys()].join());
  const askers = [1, 2].map(() => query((unit: Unit) => namesIn(unit.nodes)));
  const answers = (unit: Unit) => [namesIn(unit.nodes), ...askers.map((ask) => ask(unit))];
  expect(answers(typed(BOT))).toEqual(["t", "t", "t"]);
  expect(answers(typed(BOT.replace("tool t", "tool u")))).toEqual(["u", "u", "u"]);
});

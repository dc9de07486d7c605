import { expect, test } from "vitest";
import { NODES } from "../model/blocks";
import { filesOf, MAIN, withWorkflow, workspaceOf } from "../testing/bots";
import { checkingTogether } from "./each";

test("of checks that go through a list together, each reports its own findings, and one that throws hides none", () => {
  const together = checkingTogether(NODES);
  const naming = (wanted) => together((_unit, { name }, report) => name === wanted && report(name));
  const checks = [naming("a"), together((_unit, { name }) => expect(name).not.toBe("b")), naming("b")];
  const workspace = workspaceOf(filesOf(""));
  workspace.snapshot().unitOf(MAIN);
  const outcomesWith = (...names) => {
    workspace.setText(MAIN, withWorkflow(names.map((name) => `tool ${name}:\n  command: "make all"\n\n`).join("")));
    return checks.map((check) => {
      const reported = [];
      try {
        check(workspace.snapshot().unitOf(MAIN), (name) => reported.push(name));
      } catch {
        return "threw";
      }
      return reported;
    });
  };
  expect(outcomesWith("a", "c")).toEqual([["a"], [], []]);
  expect(outcomesWith("a", "b")).toEqual([["a"], "threw", ["b"]]);
  expect(outcomesWith("c")).toEqual([[], [], []]);
});

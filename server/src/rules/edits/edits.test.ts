import { describe, expect, test } from "vitest";
import type { Unit } from "../../model/unit";
import { propertyOf } from "../../syntax/properties";
import { MAIN, snapshotOf } from "../../testing/bots";
import type { Edit } from "../../text/edits";
import { addDeclaration, addToKeyedBlock, removeDeclaration } from "./declarations";
import { removeLines } from "./lines";
import { addMapping, addProperty, setProperty } from "./properties";

const toolOf = (unit: Unit) => (unit.all("tool")[0] ?? unit.all("group")[0]!.nodes[0])!;
const addOutput = (unit: Unit) => addProperty(toolOf(unit), "output: s");
const addSchema = (unit: Unit) => addDeclaration(unit, toolOf(unit).name.site, "schema s:\n  ok: bool");
const mapY = (unit: Unit) => addMapping(unit.edges[0]!.syntax, "y", '"2"');

describe.each(["\n", "\r\n"])("with the line ending %j", (ending) => {
  function expectEdit(edit: (unit: Unit) => Edit, before: string, after: string): void {
    const snapshot = snapshotOf(before.replaceAll("\n", ending));
    const unit = snapshot.unitOf(MAIN)!;
    expect(snapshot.fork(snapshot.resolve(unit, [edit(unit)])).text(MAIN)).toBe(after.replaceAll("\n", ending));
  }

  test("a property goes below the last line and its comment, as deep as the others", () => {
    expectEdit(addOutput, "tool t:\n    command: ls # why", "tool t:\n    command: ls # why\n    output: s");
    expectEdit(
      addOutput,
      "group g:\n  tool t:\n   command: ls\n",
      "group g:\n  tool t:\n   command: ls\n   output: s\n",
    );
  });

  test("a property goes above a block string, whose value takes in what follows it", () => {
    expectEdit(addOutput, "tool t:\n  script: |\n    ls\n\n\n", "tool t:\n  output: s\n  script: |\n    ls\n\n\n");
    expectEdit(
      addOutput,
      "tool t:\n  goal: x\n  script: |\n    ls",
      "tool t:\n  goal: x\n  output: s\n  script: |\n    ls",
    );
  });

  test("a property is set in place, or removed with its line", () => {
    const before = "tool t:\n  policy: recover # why\n  command: ls\n";
    expectEdit(
      (unit) => setProperty(toolOf(unit), "policy", "required"),
      before,
      before.replace("recover", "required"),
    );
    expectEdit((unit) => removeLines(propertyOf(toolOf(unit), "policy")!.site), before, "tool t:\n  command: ls\n");
  });

  test("a declaration follows its kind, and parts no comment from what it is about", () => {
    const [schema, tool] = ["schema s:\n  ok: bool\n\n", "## Lists.\ntool t:\n  command: ls\n"];
    const head = "## ---\n## name: x\n## ---\n";
    expectEdit(addSchema, head + tool, head + schema + tool);
    const [first, second] = ["schema a:\n  n: int\n\n", "prompt p:\n  Go.\n\n"];
    expectEdit(addSchema, first + second + tool, first + schema + second + tool);
  });

  test("a var joins the block, or starts one below the head", () => {
    const addVar = (unit: Unit) => addToKeyedBlock(unit, "vars", "x: int");
    expectEdit(addVar, "vars:\n\ntool t:\n  command: ls\n", "vars:\n  x: int\n\ntool t:\n  command: ls\n");
    expectEdit(addVar, "dsl: 2\n\ntool t:\n  command: ls\n", "dsl: 2\n\nvars:\n  x: int\n\ntool t:\n  command: ls\n");
  });

  test("a declaration is removed with its comment, and the block string above it stays as it was", () => {
    const [above, below] = ["tool t:\n  script: |\n    ls\n\n", "schema s:\n  ok: bool\n"];
    const removePrompt = (unit: Unit) => removeDeclaration(unit, unit.all("prompt")[0]!);
    expectEdit(removePrompt, `${above}## Old.\nprompt p:\n  One.\n\n  Two.\n\n\n${below}`, above + below);
  });

  test("a mapping joins a with of any layout", () => {
    const edge = (rest: string) => `workflow w:\n  a -> b${rest}\n`;
    expectEdit(mapY, edge(""), edge(' with { y: "2" }'));
    expectEdit(mapY, edge(' with { x: "1" }'), edge(' with { x: "1", y: "2" }'));
    expectEdit(mapY, edge(' with {\n    x: "1",\n  }'), edge(' with {\n    x: "1",\n    y: "2"\n  }'));
  });
});

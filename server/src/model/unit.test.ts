import { describe, expect, test } from "vitest";
import { FOLDER, snapshotOf, unitOf } from "../testing/bots";
import { sourceOf } from "../text/site";
import { toolBodies } from "./bodies";
import { MAX_IMPORT_DEPTH } from "./imports";
import { promptsOf } from "./prompts";
import { allReads } from "./reads";
import { resolve, typeNamedBy } from "./resolve";

const WORKFLOW = "workflow w:\n  entry: t\n  t -> done\n";
const TOOL = 'tool t:\n  command: "echo hi"\n';

describe("imports", () => {
  test("are read once each, depth first", () => {
    const unit = unitOf({
      "main.bot": `import "lib/a.bot"\nimport "lib/b.bot"\n\n${WORKFLOW}`,
      "lib/a.bot": 'import "c.bot"\nimport "b.bot"\n',
      "lib/b.bot": TOOL,
      "lib/c.bot": "",
    });
    expect(unit.files.map(({ path }) => path.slice(FOLDER.length))).toEqual([
      "/main.bot",
      "/lib/a.bot",
      "/lib/c.bot",
      "/lib/b.bot",
    ]);
    expect([unit.complete, unit.faults, [...unit.nodes.keys()]]).toEqual([true, [], ["t"]]);
  });

  test.each([
    ["lib/none.bot", "E046"],
    ["../x/lib/a.bot", "E045"],
    ["/bot/lib/a.bot", "E045"],
    ["other.bot", "E045"],
    ["lib/a.txt", "E045"],
  ])("%s gives one %s, and the unit knows that it is not whole", (path, code) => {
    const unit = unitOf({ "main.bot": `import "${path}"\n\n${WORKFLOW}`, "lib/a.bot": TOOL, "other.bot": TOOL });
    expect([unit.faults.map((fault) => [fault.code, sourceOf(fault.at)]), unit.complete]).toEqual([
      [[code, `"${path}"`]],
      false,
    ]);
  });

  test("a cycle is one fault and loses nothing", () => {
    const unit = unitOf({
      "main.bot": `import "lib/a.bot"\n\n${WORKFLOW}`,
      "lib/a.bot": 'import "b.bot"\n',
      "lib/b.bot": `import "a.bot"\n\n${TOOL}`,
    });
    expect(unit.faults.map(({ message }) => message)).toEqual([
      "The imports form a cycle: lib/a.bot -> lib/b.bot -> lib/a.bot.",
    ]);
    expect(unit.complete).toBe(true);
  });

  test("stop at the stated depth", () => {
    const chain = Array.from({ length: 100 }, (_, n) => [`lib/f${n}.bot`, `import "f${n + 1}.bot"\n`]);
    const unit = unitOf({ "main.bot": 'import "lib/f0.bot"\n', ...Object.fromEntries(chain) });
    expect([unit.files.length, unit.faults.length]).toEqual([MAX_IMPORT_DEPTH + 1, 1]);
  });

  test("a fragment opened alone is read within its unit, and an orphan knows that it is not whole", () => {
    const snapshot = snapshotOf({
      "ship.bot": `import "lib/a.bot"\n\n${WORKFLOW}`,
      "lib/a.bot": TOOL,
      "lib/b.bot": TOOL,
    });
    expect(snapshot.unitOf(`${FOLDER}/lib/a.bot`)).toBe(snapshot.unitOf(`${FOLDER}/ship.bot`));
    expect(snapshot.unitOf(`${FOLDER}/lib/b.bot`)).toMatchObject({ orphan: true, complete: false });
  });
});

describe("groups", () => {
  const unit = () =>
    unitOf(`schema s:
  n: int

group g(dir):
  tool a:
    command: "ls {{params.dir}}"
    output: s
  tool b:
    command: "echo {{outputs.a.n}}"
  a -> b

use g as one with { dir: "src" }
use g as two with { dir: "{{vars.d}}" }

workflow w:
  entry: one.a
  one.b -> two.a with { n: "{{outputs.one.a.n}}" }
`);

  test("each use has its own nodes and edges, with its parameters filled in", () => {
    expect(unit().edges.map(({ from, to }) => `${from} ${to}`)).toEqual(["one.b two.a", "one.a one.b", "two.a two.b"]);
    const bodies = toolBodies(unit()).filter(({ node }) => node.name.endsWith(".a"));
    expect(bodies.map(({ text }) => text.text)).toEqual(["ls src", "ls {{vars.d}}"]);
    expect(sourceOf(bodies[0]!.text.site({ start: 3, end: 4 }))).toBe("{{params.dir}}");
  });

  test("inside a group a member's name means that use's copy", () => {
    const program = unit();
    const reads = allReads(program).filter(({ namespace }) => namespace === "outputs");
    expect(
      reads.map((read) => [resolve(program, read.passage, read), typeNamedBy(program, read.passage, read)]),
    ).toMatchObject([
      [{ node: { name: "one.a" } }, "int"],
      [{ node: { name: "two.a" } }, "int"],
      [{ node: { name: "one.a" }, fieldAt: 2 }, "int"],
    ]);
  });

  test("a name that a use passes in means the outer node, though a member has it too", () => {
    const program = unitOf(`tool a:
  command: "ls -l"

group g(text, path):
  tool a:
    command: "ls {{params.text}} {{outputs.a.y}}"
  compute c:
    expr:
      n: "{{params.path}} + outputs.a.y"

use g as one with { text: "{{outputs.a.x}}", path: "outputs.a.x" }
`);
    const names = allReads(program).map((read) => resolve(program, read.passage, read).node.name);
    expect(names).toEqual(["a", "one.a", "a", "one.a"]);
  });

  test("expansion stops at the stated size", () => {
    const group = `group g(p):\n  tool a:\n    command: "${"{{params.p}}".repeat(4000)}"\n`;
    const huge = unitOf(`${group}\nuse g as x with { p: "${"y".repeat(4000)}" }\n`);
    expect([huge.faults.map(({ code }) => code), huge.nodes.size, huge.complete]).toEqual([["C327"], 0, false]);
  });
});

describe("prompts", () => {
  const textsOf = (files: Record<string, string>) => {
    const unit = unitOf(files);
    return promptsOf(unit, unit.nodes.get("a")!).map(({ pieces }) => pieces.map(({ text }) => text).join(""));
  };

  test("a bundle's files declare prompts, and the source wins", () => {
    const main = "prompt u:\n  written\n\nagent a:\n  system: s\n  user: u\n";
    expect(textsOf({ "main.bot": main, "prompts/s.md": "from a file", "prompts/u.md": "loses" })).toEqual([
      "from a file",
      "written",
    ]);
  });

  test("includes are pasted, but not one that is outside the folder or that includes itself", () => {
    const main = 'prompt u:\n  A {{include "x/a.md"}} {{include "../secret.md"}}\n\nagent a:\n  user: u\n';
    const files = { "main.bot": main, "x/a.md": '<{{include "b.md"}}>', "x/b.md": 'b{{include "a.md"}}' };
    expect(textsOf(files)).toEqual(['A <b{{include "a.md"}}> {{include "../secret.md"}}']);
  });
});

test("a command with no shell character names a tool", () => {
  const unit = unitOf('tool a:\n  command: "make"\n\ntool b:\n  command: "make all"\n  postcondition: "true"\n');
  expect(toolBodies(unit).map(({ namesTool }) => namesTool)).toEqual([true, false, false]);
});

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RULES } from "../rules";
import { filesOf, MAIN, withWorkflow, workspaceOf } from "../testing/bots";
import { randomChange, seenIn } from "../testing/typing";
import { vectors } from "../testing/vectors";
import { difference } from "../text/edits";

const seenAfresh = (files: Map<string, string>) => seenIn(workspaceOf(files).snapshot(), MAIN);

/** The first version of a unit keeps nothing for a later one, so this starts at the second. */
function editedOnce(files: Map<string, string>) {
  const workspace = workspaceOf(new Map(files).set(MAIN, ""));
  workspace.snapshot().unitOf(MAIN);
  workspace.setText(MAIN, files.get(MAIN));
  return workspace;
}

const ownFile = (path: string) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

const long = [ownFile("examples/release-notes.bot"), ownFile("test-fixtures/workflows/every-finding.bot")];
const bots = fc.oneof(
  fc.constantFrom(...long, ...long.map((bot) => bot.replaceAll("\n", "\r\n"))).map((bot) => filesOf(bot)),
  fc.constantFrom(...vectors<{ bot: string }>("pitfalls")).map(({ bot }) => filesOf(bot)),
  fc
    .constantFrom(...RULES.flatMap(({ examples }) => examples().flagged))
    .map((one) => filesOf(typeof one === "string" ? withWorkflow(one) : one)),
);

const step = fc.record({
  file: fc.nat(),
  change: randomChange,
  how: fc.constantFrom("type", "type", "type", "type and undo", "fork", "type unseen"),
});

test("after random edits and forks, every version has the findings and remedies of a fresh analysis", () => {
  const property = fc.property(bots, fc.nat(3), fc.array(step, { minLength: 1, maxLength: 8 }), (start, age, steps) => {
    const workspace = age > 0 ? editedOnce(start) : workspaceOf(new Map(start));
    const putOff = [];
    let files = start;
    const compare = () => expect(seenIn(workspace.snapshot(), MAIN)).toEqual(seenAfresh(files));
    compare();
    for (const { file, change, how } of steps) {
      const [path, before] = [...files][file % files.size];
      const changed = new Map(files).set(path, change(before));
      if (how === "fork") {
        const fork = workspace.snapshot().fork(new Map([[path, [difference(before, changed.get(path))]]]));
        expect(seenIn(fork, MAIN)).toEqual(seenAfresh(changed));
        continue;
      }
      for (files of how === "type and undo" ? [changed, files] : [changed]) {
        workspace.setText(path, files.get(path));
        if (how !== "type unseen") compare();
        else if (workspace.snapshot().unitOf(MAIN)) putOff.push([workspace.snapshot(), files]);
      }
    }
    for (const [snapshot, then] of putOff) expect(seenIn(snapshot, MAIN)).toEqual(seenAfresh(then));
    compare();
  });
  fc.assert(property, {
    seed: Number(process.env.PROPERTY_SEED ?? 2),
    numRuns: Number(process.env.PROPERTY_RUNS ?? 120),
  });
});

test("a finding that outlasts an edit has its remedy worked out from the present text", () => {
  const bot = `vars:\n  a: int = 1\n\n${withWorkflow('tool t:\n  command: "echo {{vars.a}} {{vars.wanted}}"\n')}`;
  const workspace = editedOnce(filesOf(bot));
  seenIn(workspace.snapshot(), MAIN);
  const edited = `# above\n${bot.replace("= 1", "= 1000")}`;
  workspace.setText(MAIN, edited);
  const [{ remedies }] = seenIn(workspace.snapshot(), MAIN);
  const [[, [[, [{ start }]]]]] = remedies;
  expect(edited.slice(0, start).trimEnd()).toMatch(/= 1000$/);
});

test("each check that lists the known names sees a new one", () => {
  const bot = withWorkflow('schema a:\n  x: int\n\ntool t:\n  command: "ls -l"\n  input: b1\n  output: b2\n');
  const workspace = editedOnce(filesOf(bot));
  seenIn(workspace.snapshot(), MAIN);
  workspace.setText(MAIN, bot.replace("schema a", "schema other"));
  const notes = seenIn(workspace.snapshot(), MAIN).flatMap(({ note }) => note ?? []);
  expect(notes).toEqual(["It can be other.", "It can be other."]);
});

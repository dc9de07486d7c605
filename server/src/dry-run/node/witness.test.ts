import { expect, test } from "vitest";
import { toolBodies } from "../../model/bodies";
import { referencesOf } from "../../syntax/strings/template";
import { unitOf, withWorkflow } from "../../testing/bots";
import { dryRun } from "../../testing/dry-run";
import { witnessFor } from "./witness";

const VARS = `vars:
  s: string = "s"
  l: string[] = "a"
  j: json = "1"
  e: string [enum: "a", "b"] = "a"
  id: string [matching: "^[a-z]+$"] = "a"
schema i:
  n: int
`;
const bot = (body: string, key = "command") => `${VARS}tool t:\n  input: i\n  ${key}: \`${body}\`\n`;
const witnesses = (text: string) => dryRun(text, { witness: true }).bodies[0]!.witnesses!;

test.each([
  "git show {{vars.s}} {{vars.j}} {{input.n}}",
  'X={{vars.s}}; git show "$X"',
  "if [ -z {{vars.s}} ]; then a; else b 1 2; fi",
  "git show {{!vars.e}} '{{vars.id}}'",
  'for f in {{vars.l}}; do cat "$f"; done',
  'X=1; echo "${X}"',
])("%j has none", (command) => expect(witnesses(bot(command))).toEqual([]));

test.each([
  ["git show '{{vars.s}}'", "a b", "words", 'With "a b", git gets 3 arguments, not 2.'],
  ['echo "{{vars.s}}"', "$(x)", "command", 'With "$(x)", the shell runs x as a command.'],
  ["echo '{{!vars.s}}'", "it's", "parse", "bash cannot parse the command"],
  ["X={{vars.s}}; rm $X", "", "words", "rm gets 0 arguments, not 1"],
  ["lint {{vars.l}}", [], "words", "lint gets 0 arguments"],
  ["L={{vars.l}} run", ["a", "x"], "command", "runs x"],
  ["echo {{ input.n }}", undefined, "words", "With no value, echo gets 3 arguments, not 1."],
  ["python3 -c \"print('{{!vars.s}}')\"", "it's", "parse", "the program of python3 -c does not parse"],
  ["[ {{input.n}} -gt 0 ]", 1_000_000, "error", "1e+06"],
  ["echo ${X:-d}", "a b", "words", "echo gets 2 arguments"],
])("%j breaks on %j", (command, value, effect, message) => {
  const found = witnesses(bot(command)).find((witness) => JSON.stringify(witness.value) === JSON.stringify(value));
  expect(found).toMatchObject({ effect, message: expect.stringContaining(message) });
});

test.each([
  ["a {{vars.s}}; b {{!vars.s}}", 16],
  ["a {{!vars.s}} {{vars.s}}", 2],
  ['A={{vars.s}}; B={{vars.s}}; c $A "$B"', 2],
])("of the two uses in %j, only the one at fault is named", (command, offset) => {
  const offsets = witnesses(bot(command)).map(({ at }) => at.range.start.column - "  command: `".length - 1);
  expect(new Set(offsets)).toEqual(new Set([offset]));
});

test("a search that would take too long stops, and says so", () => {
  const { notes } = dryRun(bot(`a '{{!vars.s}}' # ${"-".repeat(2000)}\n`.repeat(41)), { witness: true });
  expect(notes).toMatchObject([{ severity: "info", message: expect.stringContaining("cut short") }]);
});

test("a script is tried too", () => {
  expect(witnesses(bot("ls {{vars.s}}", "script"))).toEqual([]);
  expect(witnesses(bot("eval {{vars.s}}", "script"))[0]).toMatchObject({ effect: "command" });
  expect(witnesses(bot("f('{{!vars.s}}')", "language: js\n  script"))[0]).toMatchObject({
    value: "it's",
    effect: "parse",
  });
});

test("one hole's worst witness is found from its site", () => {
  const unit = unitOf(withWorkflow(bot('echo {{vars.s}}\necho "{{vars.s}}"')));
  const { text } = toolBodies(unit)[0]!;
  expect(referencesOf(text).map((reference) => witnessFor(unit, text.site(reference)))).toEqual([
    undefined,
    { value: "$(x)", effect: "command", message: 'With "$(x)", the shell runs x as a command.', line: `echo "'$(x)'"` },
  ]);
});

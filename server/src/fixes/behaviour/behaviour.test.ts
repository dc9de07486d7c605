import { expect, test } from "vitest";
import { botWith } from "../../testing/bodies";
import { checkRefusal, offerOf } from "../../testing/check";
import { isSafe } from "../offers";

const RULES = /^(?:quoting|raw-ref|braced-env|portability)\//;

test.each([
  'git checkout "@s"',
  "ls '@s'",
  'x="@s"; git add "$x"',
  'f() { cat "$1"; }; f "@s"',
  'echo "@s" | sort',
  "A=1; other ${A}",
  "py: name = '@s'\nprint(name)",
  'py: import json\nprint(json.dumps({"a": "@!s"}))',
  "js: const name = @!s;\nconsole.log(name);",
])("%j has a safe fix", (body) => {
  expect(offerOf(RULES, botWith(body)).fixes.filter(isSafe)).toHaveLength(1);
});

test.each([
  ['ssh host show "@s"', "parsed-again"],
  ['x="@s"; y="ls $x"; eval "$y"', "unknown-use"],
  ['echo ls "@s" | sh', "parsed-again"],
  ['curl -d "@s" localhost', "parsed-again"],
  ['deploy "@s"', "unknown-use"],
  ['export X="@s"; ls', "unknown-use"],
  ['echo "@s" > notes.txt', "unknown-use"],
  ["py: import json\ntext = '@s'\nprint(json.loads(text))", "parsed-again"],
  ["js: const f = (a) => a;\nf('@s');", "unknown-use"],
  ['cd web; docker run -v "${PWD}:/src" image', "value-differs"],
])("%j is only a suggestion: %s", (body, reason) => {
  checkRefusal(RULES, botWith(body), reason);
  expect(offerOf(RULES, botWith(body)).fixes).not.toEqual([]);
});

test.each([
  ["its default", 'vars:\n  force: string = "False"\n'],
  ["a preset", 'vars:\n  force: string = "no"\npresets:\n  quick:\n    force: "True"\n'],
  ["a word of its enum", 'vars:\n  force: string [enum: "no", "None"] = "no"\n'],
])("a raw reference stays where %s is code", (_, vars) => {
  const bot = `${vars}tool t:\n  language: py\n  script: |\n    force = {{!vars.force}}\n    print(force)\n`;
  checkRefusal("raw-ref/in-script", bot, "value-differs");
});

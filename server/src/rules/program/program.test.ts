import { expect, test } from "vitest";
import { botWith, underlinedIn } from "../../testing/bodies";
import { checkFix, diagnosticsOf } from "../../testing/check";
import { commandTool, scriptTool } from "../examples";

const answering = (tool: string) =>
  `schema r:\n  passed: bool\n\n${tool}  output: r\n\nworkflow w:\n  entry: run\n  run -> done when passed\n  run -> fail else\n`;
const python = (text: string) => answering(scriptTool("py", text));

test.each([
  ["py: print(os.sep)", "py: import os; print(os.sep)", /Add import/],
  ['python3 -c "\nprint(os.sep)\n"', 'python3 -c "\nimport os; print(os.sep)\n"', /Add import/],
  ["js: const total = 1;\nconsole.log(totl);", "js: const total = 1;\nconsole.log(total);", /Change to/],
  ["jq -n --arg name a '{a: $nmae}'", "jq -n --arg name a '{a: $name}'", /Change to/],
  [`A=1; python3 -c "import os; os.environ['A']"`, `A=1; A=$A python3 -c "import os; os.environ['A']"`, /Pass A/],
  ["set -e\nmake\nrc=$?\necho $rc", "set -e\nrc=0; make || rc=$?\necho $rc", /Take the status/],
])("%j is mended", (before, after, title) => checkFix("program/", botWith(before), botWith(after), title));

test.each([
  [
    "import json\nprint('a')\nprint(json.dumps({'passed': True}))",
    "import sys\nimport json\nprint('a', file=sys.stderr)\nprint(json.dumps({'passed': True}))",
  ],
  ["out = {'passed': True}\nprint(out)", "import json\nout = {'passed': True}\nprint(json.dumps(out))"],
  ["import json\nprint(json.dumps(dict(pased=True)))", "import json\nprint(json.dumps(dict(passed=True)))"],
])("the output of %j is mended", (before, after) => checkFix("output/", python(before), python(after), /./));

test.each([
  ["py: import subprocess\nname = @T\nsubprocess.run(f'git show {name}', shell=True)", 1],
  ["py: import shlex, subprocess\nsubprocess.run('git show ' + shlex.quote(@T), shell=True)", 0],
  ["py: import subprocess\nsubprocess.run(['git', 'show', @T])", 0],
  ["js: const name = @T;\nrequire('child_process').execSync(`git show ${name}`);", 1],
  [`X=@T python3 -c "import os; os.system('git show ' + os.environ['X'])"`, 1],
  [`X=@T python3 -c 'import os; os.system("git show \\"$X\\"")'`, 0],
])("a model's text in %j is run %i times", (body, times) => {
  expect(underlinedIn("raw-ref/reparsed", body)).toHaveLength(times);
});

test.each([
  [
    scriptTool("py", "import json, os, sys\nif os.path.exists('a'): sys.exit(0)\nprint(json.dumps({'passed': False}))"),
    ["output/no-answer"],
  ],
  [
    scriptTool("py", "import json\nprint(json.dumps({'passed': False}))\nprint(json.dumps({'passed': False}))"),
    ["output/not-json"],
  ],
  [
    scriptTool("py", "import json, subprocess\nsubprocess.run(['git', 'init'])\nprint(json.dumps({'passed': False}))"),
    ["output/stdout-noise"],
  ],
  [
    scriptTool(
      "py",
      "import json, subprocess\nsubprocess.run(['git', 'add', '.'])\nprint(json.dumps({'passed': False}))",
    ),
    [],
  ],
  [
    scriptTool("py", "import json, os\nfor x in os.listdir(): print('saw', x)\nprint(json.dumps({'passed': False}))"),
    ["output/stdout-noise"],
  ],
  [commandTool(`case $MODE in a) echo '{"passed":false}';; b) echo '{"passed":false}';; esac`), []],
])("%j", (tool, codes) => {
  expect(diagnosticsOf("output/", answering(tool)).map(({ code }) => code)).toEqual(codes);
});

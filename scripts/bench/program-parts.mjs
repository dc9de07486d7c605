// Edits inside one long program, in each language.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { run } from "../lib/run.mjs";
import { withServer } from "./server.mjs";
import { typeAt } from "./server-parts.mjs";
import { median } from "./statistics.mjs";
import { peers } from "./subjects.mjs";
import { row } from "./table.mjs";

const LINES = 5000;
const EDITS = 40;

/** Helpers of ten lines each. The last lines call every tenth, and print the answer. */
const LANGUAGES = {
  python: {
    head: "import json, os, subprocess\n\n",
    helper: (n) => `def count_${n}(out):
    # Counts the failures of part ${n}.
    r = subprocess.run(['grep', '-r', 'FAILED', 'part ${n}'], capture_output=True, text=True)
    total = 0
    for line in r.stdout.splitlines():
        if not line.startswith(os.sep):
            total += 1
    out['total'] = out['total'] + total
    return total

`,
    tail: (calls) =>
      `out = {'total': 0, 'run': {{run.id}}}\n${calls.map((n) => `count_${n}(out)\n`).join("")}print(json.dumps(out))\n`,
  },
  javascript: {
    head: "const { spawnSync } = require('child_process');\n\n",
    helper: (n) => `function count${n}(out) {
  // Counts the failures of part ${n}.
  const r = spawnSync('grep', ['-r', 'FAILED', 'part ${n}'], { encoding: 'utf8' });
  let total = 0;
  for (const line of r.stdout.split('\\n')) {
    if (!line.startsWith('/')) total += 1;
  }
  out.total += total;
}

`,
    tail: (calls) =>
      `const out = { total: 0, run: {{run.id}} };\n${calls.map((n) => `count${n}(out);\n`).join("")}console.log(JSON.stringify(out));\n`,
  },
  shell: {
    head: "total=0 run={{run.id}}\n\n",
    helper: (n) => `# Counts the failures of part ${n}.
count_${n}() {
  local report
  for report in 'part ${n}'/*.txt; do
    found=$(grep -c FAILED "$report" || true)
    total=$((total + found))
  done
  echo "part ${n}: $total" >&2
}

`,
    tail: (calls) => `${calls.map((n) => `count_${n}\n`).join("")}printf '{"total":%d}' "$total"\n`,
  },
};

function programOf(language, lines) {
  const { head, helper, tail } = LANGUAGES[language];
  const parts = Array.from({ length: lines / 10 }, (_, n) => n);
  return head + parts.map(helper).join("") + tail(parts.filter((n) => n % 10 === 0));
}

const script = (language) => (program) => `language: ${language}\n  script: |\n${program.replace(/^(?=.)/gm, "    ")}`;
const inline = (program) =>
  `command: \`RUN={{run.id}} python3 -I -c "\n${program.replace("{{run.id}}", "os.environ['RUN']")}"\`\n`;

const botOf = (body) =>
  `dsl: 2\n\nschema counts:\n  total: int\n\ntool count:\n  output: counts\n  ${body}\n` +
  `workflow w:\n  entry: count\n  count -> done when "total == 0"\n  count -> fail else\n`;

const ifs = (count) =>
  "import json, os\nout = {'total': 0, 'name': 'part 0'}\n" +
  Array.from(
    { length: count },
    (_, n) => `if os.path.exists('part ${n}'):\n    out['total'] += 1\n    out['last'] = ${n}\n`,
  ).join("") +
  "print(json.dumps(out))\n";

/** Each helper calls the next twice, and the last calls the first. */
const helpers = (depth) =>
  "import json, os\n" +
  Array.from(
    { length: depth },
    (_, n) =>
      `def step_${n}(n):\n    if os.path.exists('part ${n}'):\n        return n\n    return step_${(n + 1) % depth}(n) + step_${(n + 1) % depth}(n + 1)\n`,
  ).join("") +
  "print(json.dumps({'total': step_0(0)}))\n";

export async function programs({ ours, folder }) {
  async function editIn(subject, name, text) {
    const file = path.join(folder, name);
    writeFileSync(file, text);
    const offset = text.indexOf("'part ", text.length / 2) + 1 || text.indexOf("'part ") + 1;
    return median(
      await withServer({ ...subject, path: file, text }, (server) => typeAt(server, offset, EDITS), { probed: false }),
    );
  }
  const edit = (body) => editIn(ours, "program.bot", botOf(body));
  const python = programOf("python", LINES);
  const rows = [];

  const hasRuff = run("ruff", ["--version"], { stdio: "pipe" }).status === 0;
  if (!hasRuff) console.error("  The rows against Ruff are left out: it is not on the PATH.");
  const long = await edit(script("py")(python));
  if (hasRuff) {
    const ruff = { name: "ruff server", program: "ruff", args: ["server", "--quiet"], languageId: "python" };
    const against = [ruff.name, await editIn(ruff, "program.py", python.replace("{{run.id}}", "1"))];
    rows.push(row("Edit in 5,000 lines of Python, as `script:`", long, against, 2));
    rows.push(row("Edit in 5,000 lines of Python, as `python3 -c`", await edit(inline(python)), against, 2));
  }

  const [bash] = peers(LINES, folder);
  const against = [
    bash.name,
    await editIn(
      { program: ours.program, ...bash },
      "program.sh",
      programOf("shell", LINES).replace("{{run.id}}", "1"),
    ),
  ];
  rows.push(
    row("Edit in 5,000 lines of JavaScript", await edit(script("js")(programOf("javascript", LINES))), against, 1 / 2),
  );
  rows.push(row("Edit in 5,000 lines of shell", await edit(script("bash")(programOf("shell", LINES))), against, 1 / 2));

  const tenth = async (program) => ["a tenth", await edit(script("py")(program))];
  rows.push(row("Edit in ten times the program", long, await tenth(programOf("python", LINES / 10)), 12));
  rows.push(row("Edit among 40 `if`s in a row", await edit(script("py")(ifs(40))), await tenth(ifs(4)), 12));
  rows.push(row("Edit among 40 recursive helpers", await edit(script("py")(helpers(40))), await tenth(helpers(4)), 12));
  return rows;
}

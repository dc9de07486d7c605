// A bot in the shape of large real ones: stages of an agent, a shell tool, a script and a judge, with long prompts,
// many comments and a loop in each stage.

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");

const shellStep = (step) => `    if [ -f "reports/part-${step}.txt" ]; then
      found=$(grep -c 'FAILED' "reports/part-${step}.txt" || true)
      total=$((total + found))
    fi`;

const SCRIPTS = {
  js: (steps) => `    const summary = {{input.summary}};
    const counts = new Map();
${times(steps, (step) => `    for (const word of summary.split(" ")) {\n      if (word.length > ${step}) counts.set(word, (counts.get(word) ?? 0) + 1);\n    }`)}
    console.log(JSON.stringify({ passed: counts.size > 0, failures: counts.size }));`,
  py: (steps) => `    import json
    summary = {{input.summary}}
    counts = {}
${times(steps, (step) => `    for word in summary.split(" "):\n        if len(word) > ${step}:\n            counts[word] = counts.get(word, 0) + 1`)}
    print(json.dumps({"passed": len(counts) > 0, "failures": len(counts)}))`,
};

const FLAWS = `    git commit -a -m '{{!input.summary}}'
    git log "{{vars.base}}" | tail -n 3
    TAG=done; for name in a b; do echo "\${TAG} $name" >&2; done
    python3 -c "import sys; print(sys.argv[1], file=sys.stderr)" {{vars.base}}
`;

function declarations(stage, { steps, flawed }) {
  const language = stage % 3 === 2 ? "py" : "js";
  return `${times(36, (line) => `## Stage ${stage}, note ${line}: what this stage hands on — and why it may run again.`)}

schema plan_${stage}:
  summary: string
  risk: string [enum: "low", "high"]
  files: string[]
  ready: bool

schema request_${stage}:
  summary: string

schema result_${stage}:
  passed: bool
  failures: int

schema verdict_${stage}:
  approved: bool
  reason: string

prompt brief_${stage}:
  Update part ${stage} of the project, starting from {{vars.base}}.
${times(24, (line) => `  - Rule ${line}: keep the change small, and say which files it touches and why.`)}

prompt rubric_${stage}:
  The plan was {{outputs.work_${stage}.summary}}, and {{outputs.test_${stage}.failures}} tests failed.
${times(12, (line) => `  - Point ${line}: read the diff, and approve only what the tests cover.`)}

agent work_${stage}:
  backend: "claude_code"
  user: brief_${stage}
  output: plan_${stage}

tool test_${stage}:
  input: request_${stage}
  output: result_${stage}
  command: |
    set -eu
    total=0
    git diff --stat {{vars.base}} >&2
${flawed ? FLAWS : ""}    printf '%s\\n' {{input.summary}} > plan.txt
${times(steps, shellStep)}
    if [ "$total" -eq 0 ]; then passed=true; else passed=false; fi
    printf '{"passed": %s, "failures": %d}\\n' "$passed" "$total"

tool count_${stage}:
  input: request_${stage}
  output: result_${stage}
  language: ${language}
  script: |
${SCRIPTS[language](12)}

compute both_${stage}:
  output: result_${stage}
  expr:
    passed: "outputs.test_${stage}.passed && outputs.count_${stage}.passed"
    failures: "outputs.test_${stage}.failures + 1"

judge review_${stage}:
  backend: "claude_code"
  user: rubric_${stage}
  output: verdict_${stage}
`;
}

const edges = (stage, next) => `  work_${stage} -> test_${stage} with { summary: "{{outputs.work_${stage}.summary}}" }
  test_${stage} -> count_${stage} with { summary: "{{outputs.work_${stage}.summary}}" }
  count_${stage} -> both_${stage}
  both_${stage} -> review_${stage} when passed
  both_${stage} -> fail when not passed
  review_${stage} -> ${next} when approved
  review_${stage} -> work_${stage} when not approved as again_${stage}(3)
  review_${stage} -> fail`;

/** A stage is about 200 lines and five nodes. `steps` sets the length of its shell body, and `flawed` adds findings. */
export function sampleBot({ stages = 25, steps = 8, flawed = false } = {}) {
  return `dsl: 2

vars:
  base: string = "main"

${times(stages, (stage) => declarations(stage, { steps, flawed: flawed || stage % 5 === 4 }))}
workflow sample:
  entry: work_0
${times(stages, (stage) => edges(stage, stage + 1 < stages ? `work_${stage + 1}` : "done"))}
`;
}

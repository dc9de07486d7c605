import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { commandTool, scriptTool } from "../../rules/examples";
import { unitOf } from "../../testing/bots";
import { toolFactsOf } from "./tool";

const factsOf = (tool: string) => toolFactsOf(unitOf(tool).nodes.get("run")!);

describe("a commit tool", () => {
  test.each([
    [commandTool("git -C {{vars.dir}} -c user.name=x commit -m x"), "git commit"],
    [commandTool("devbox run -- git push"), "git push"],
    [commandTool("sh -c 'cd x && gh pr create --fill'"), "gh pr create"],
    [
      scriptTool(
        "py",
        "import os, subprocess\nsubprocess.run(['git', '-C', os.getcwd(), 'commit', '-m', os.getenv('M')])",
      ),
      "git commit",
    ],
    [
      scriptTool("js", "const { execSync } = require('child_process');\nexecSync(`git -C ${process.cwd()} merge x`);"),
      "git merge",
    ],
    [commandTool(`python3 -c "import os; os.system('git add -A && git commit -m x')"`), "git commit"],
    [commandTool("echo 'run git commit' # git push"), undefined],
    [commandTool("git merge-base main HEAD; git merge --abort; git push --dry-run"), undefined],
    [scriptTool("py", "import subprocess\nprint('git commit failed')"), undefined],
    [scriptTool("py", "print('git commit is your next step')"), undefined],
  ])("%s", (tool, name) => expect(factsOf(tool).commit?.name).toBe(name));
});

describe("a check command", () => {
  test.each([
    ["CI=1 timeout 60 npm --prefix web run test:unit", "npm run test:unit"],
    ["make -C api -j4 clean test", "make test"],
    ["uv run python3 -m pytest -q", "pytest"],
    ["npx --no-install tsc", "tsc"],
    ["./gradlew check", "gradlew check"],
    ["bash scripts/run-tests.sh", "run-tests.sh"],
    ["./checkout.sh --latest", undefined],
    ["./get-latest.sh x", undefined],
    ["npm install jest", undefined],
    ["go run test", undefined],
    ["command -v pytest", undefined],
    ["eslint --version", undefined],
  ])("%s", (body, name) => expect(factsOf(commandTool(body)).checks[0]?.name).toBe(name));
});

const LIVE = [
  "go test",
  "true && go test && echo ok",
  "set -euo pipefail\ngo test\necho ok",
  "set -o errexit\n(cd . && go test)\necho ok",
  "set -e\n(go test && echo ok)\necho end",
  "set -e\nout=$(go test)\necho ok",
  "go test || exit 1\necho ok",
  "go test || { echo no; exit 2; }\necho ok",
  "go test || { echo no; false; }",
  "if ! go test; then exit 1; fi\necho ok",
  "go test\nrc=$?\necho ok\nexit $rc",
  "rc=0\ngo test || rc=1\n[ $rc = 0 ]",
  "go test\nexit",
  "set -o pipefail\ngo test | tail -1",
  "go test | grep -q ok",
  "check() { go test; }\ncheck",
  "die() { exit 1; }\ngo test || die\necho ok",
  "for d in a b; do go test || exit 1; done",
  "bash -ec 'go test; echo ok'",
];

const DEAD = [
  "go test || true",
  "go test || echo no",
  "go test\necho ok",
  "set -e\ngo test && echo ok\necho end",
  "set -e\nif true; then go test && echo ok; fi\necho end",
  "set -e\nset +e\ngo test\necho ok",
  "set -e\ngo test | tail -1",
  'set -e\necho "$(go test)"',
  "if go test; then echo yes; else echo no; fi",
  "[ -d . ] || exit 1\nif go test; then echo yes; fi",
  "go test &",
  "check() { go test; }",
  "bash -c 'go test; echo ok'",
  "bash -c 'go test' || :",
];

const hasBash = spawnSync("bash", ["-c", ":"]).status === 0;

describe.each([...LIVE.map((body) => [body, true] as const), ...DEAD.map((body) => [body, false] as const)])(
  "%j",
  (body, live) => {
    test(`is ${live ? "" : "not "}a live check`, () => {
      expect(factsOf(commandTool(body)).liveCheck).toBe(live ? "go test" : undefined);
    });

    test.skipIf(!hasBash)("as bash agrees, where there is one", () => {
      const statusWith = (go: string) => spawnSync("bash", ["-c", `go() { ${go}; }; export -f go\n${body}`]).status;
      expect([statusWith("echo ok"), statusWith("return 1") !== 0]).toEqual([0, live]);
    });
  },
);

test("a postcondition decides in place of the command", () => {
  const liveCheckWith = (lines: string) => factsOf(`${commandTool("go test")}${lines}\n`).liveCheck;
  expect(liveCheckWith('  postcondition: "test -f out"')).toBe("its postcondition");
  expect(liveCheckWith('  postcondition: "test -f out || true"')).toBeUndefined();
  expect(liveCheckWith('  postcondition: "test -f out"\n  policy: best_effort')).toBeUndefined();
});

test("a script's check is live if the script can fail", () => {
  const liveCheckOf = (call: string) => factsOf(scriptTool("py", `import subprocess, sys\n${call}`)).liveCheck;
  expect(liveCheckOf("subprocess.run(['go', 'test'], check=True)")).toBe("go test");
  expect(liveCheckOf("sys.exit(subprocess.run(['go', 'test']).returncode)")).toBe("go test");
  expect(liveCheckOf("print(subprocess.run(['go', 'test']).returncode)")).toBeUndefined();
});

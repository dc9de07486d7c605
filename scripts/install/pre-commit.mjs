import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { root } from "../lib/root.mjs";
import { findOnPath, run } from "../lib/run.mjs";
import { scratchFolder } from "../lib/scratch.mjs";
import { exampleProject, expectStatus, userEnv } from "./project.mjs";

export async function testPreCommit({ test, skip }) {
  const program = findOnPath("pre-commit");
  if (!program) return skip("pre-commit is not on the PATH");

  const { folder } = exampleProject();
  const options = { cwd: folder, env: { ...userEnv, PRE_COMMIT_HOME: scratchFolder() }, stdio: "pipe" };
  const rev = expectStatus(0, run("git", ["rev-parse", "HEAD"], { stdio: "pipe" })).trim();
  const hooks = ["botwright", "botwright-fix", "botwright-fmt"].map((id) => ({ id }));
  const config = { repos: [{ repo: path.resolve(root), rev, hooks }] };
  writeFileSync(path.join(folder, ".pre-commit-config.yaml"), JSON.stringify(config));
  expectStatus(0, run("git", ["init"], options));
  expectStatus(0, run("git", ["add", "."], options));
  const hook = (id) => run(program, ["run", id, "--all-files"], options);

  await test("the check stops a commit with an error", () => {
    assert.match(expectStatus(1, hook("botwright")), /raw-ref\/in-quotes/);
  });
  await test("the fix hook mends it, and then the check passes", () => {
    assert.match(expectStatus(1, hook("botwright-fix")), /files were modified/);
    assert.match(expectStatus(0, hook("botwright")), /Passed/);
  });
  await test("the format hook passes a tidy bot", () => {
    assert.match(expectStatus(0, hook("botwright-fmt")), /Passed/);
  });
}

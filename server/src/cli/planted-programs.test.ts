import { chmodSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { withWorkflow } from "../testing/bots";
import { botwright, scratchFolder } from "../testing/cli";

const BOT = withWorkflow('tool t:\n  command: "echo a; echo b"\n');

/** Whether a bash, dash or shellcheck in `bin` is started for a bot in `project/bots`. PATH holds only that folder. */
function startsPlanted(bin: string, cwd: string, entry?: string): boolean {
  const planted = ["bash", "dash", "shellcheck"].map((name) => `${bin}/${name}`);
  const root = scratchFolder({
    "project/.git/HEAD": "",
    "project/bots/a.bot": BOT,
    "elsewhere/empty": "",
    ...Object.fromEntries(planted.map((file) => [file, '#!/bin/sh\n: >"${0%/*}/started"\n'])),
  });
  for (const file of planted) chmodSync(join(root, file), 0o755);
  const [bot, env] = [join(root, "project/bots/a.bot"), { PATH: entry ?? join(root, bin) }];
  botwright(join(root, cwd), ["dry-run", bot, "--node", "t"], { env });
  botwright(join(root, cwd), ["check", bot, "--shellcheck"], { env });
  return existsSync(join(root, bin, "started"));
}

const onPosix = test.skipIf(process.platform === "win32");

onPosix("a program outside the project is started", () => expect(startsPlanted("bin", "project")).toBe(true));

onPosix.each([
  ["in the working directory", "project", "project", `.${delimiter}`],
  ["on a relative entry", "project/bin", "project", "bin"],
  ["above the working directory, in its repository", "project/bin", "project/bots", undefined],
  ["in the bot's repository, from outside it", "project/bin", "elsewhere", undefined],
  ["in a folder that npx adds", "node_modules/.bin", "project", undefined],
])("a program %s is not", (_, bin, cwd, entry) => expect(startsPlanted(bin, cwd, entry)).toBe(false));

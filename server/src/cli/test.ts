import { writeFileSync } from "node:fs";
import type { Snapshot } from "../analysis/snapshot";
import { generateTests } from "../bot-tests/generate";
import { runTestFile } from "../bot-tests/run-file";
import { TestRunner } from "../bot-tests/runner";
import { TEST_FILE } from "../bot-tests/test-file";
import { absolutePath } from "../host/node-disk";
import { pathIn } from "../model/sources";
import { InputError } from "../text/input-error";
import { count } from "../text/words";
import { defineCommand, Exit } from "./command";
import { exclusionOf, isFolder, openBot, openWorkspace, shownPath } from "./inputs";
import { rangeOf } from "./report/report";
import { TEST_PRINTERS } from "./report/tests";
import { complain, tell } from "./terminal";

const testFileOf = (bot: string) => bot.replace(/(?:\.bot)?$/, ".test.yaml");

function testFilesUnder(snapshot: Snapshot, folder: string): string[] {
  return snapshot.list(folder).flatMap(({ name, kind, link }) => {
    const path = pathIn(folder, name);
    if (kind === "file") return TEST_FILE.test(name) && !exclusionOf(snapshot, path) ? path : [];
    return link || name.startsWith(".") || name === "node_modules" ? [] : testFilesUnder(snapshot, path);
  });
}

async function generate(operands: readonly string[]): Promise<Exit> {
  const { snapshot, unit } = await openBot(operands);
  const [path, text] = [testFileOf(unit.main.path), generateTests(new TestRunner(snapshot, unit))];
  try {
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(
      `${shownPath(path)} ${code === "EEXIST" ? "exists, and is left as it is" : `could not be written (${code})`}.`,
    );
  }
  tell(`Wrote ${shownPath(path)}.`);
  return Exit.ok;
}

export const command = defineCommand({
  operands: "[PATH…]",
  flags: {
    format: { choices: ["text", "json", "junit", "github"], help: "How to print the results" },
    name: { value: "TEXT", help: "Run only the tests whose name holds this text" },
    coverage: { help: "Say which nodes and edges no test gets to" },
    generate: { help: "Write a first test file for the one bot that is named" },
  },
  examples: ["botwright test --generate release.bot", "botwright test --coverage"],

  async run(operands, flags) {
    if (flags.generate) return generate(operands);
    const snapshot = (await openWorkspace()).snapshot();
    const paths = (operands.length > 0 ? operands : ["."]).flatMap((operand) => {
      const path = absolutePath(operand);
      return isFolder(operand) ? testFilesUnder(snapshot, path) : path.endsWith(".bot") ? testFileOf(path) : path;
    });
    let isUnusable = false;
    const files = [...new Set(paths)].flatMap((path) => {
      const shownAs = shownPath(path);
      try {
        const report = runTestFile(snapshot, {
          path,
          shownAs,
          isWanted: (name) => name.includes(flags.name ?? ""),
          place: (location) => ({ path: shownPath(location.path), range: rangeOf(snapshot, location) }),
        });
        if (!report.bot) tell(`Skipped ${shownAs}: it names no bot, and none lies beside it.`);
        return report.bot ? report : [];
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        complain(error.message.startsWith(shownAs) ? error.message : `${shownAs}: ${error.message}`);
        isUnusable = true;
        return [];
      }
    });
    const tests = files.flatMap((file) => file.tests);
    if (tests.length === 0 && !isUnusable)
      throw new InputError("No test was found. Tests are in files named *.test.yaml.");
    TEST_PRINTERS[flags.format](files, flags.coverage);
    const failed = tests.filter(({ failures }) => failures.length > 0).length;
    if (tests.length > 0) tell(`${count(tests.length, "test")}: ${tests.length - failed} passed, ${failed} failed.`);
    return isUnusable ? Exit.couldNotRun : failed > 0 ? Exit.found : Exit.ok;
  },
});

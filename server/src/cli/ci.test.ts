import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { withWorkflow } from "../testing/bots";
import { botwright, scratchFolder } from "../testing/cli";
import { progressOver } from "./progress";

const tool = (command: string) => withWorkflow(`tool t:\n  command: "${command}"\n`);

test("SARIF fits the 2.1.0 schema, with rule help, fixes, and escaped paths and messages", () => {
  const folder = scratchFolder({ "a b#/é.bot": tool("X=1; echo ${X} ${PWD}x"), "bad.bot": "tool [\n" });
  const log = JSON.parse(botwright(folder, ["check", "--format", "sarif"]).stdout);
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
  expect(ajv.validate(schema, log), ajv.errorsText()).toBe(true);
  expect(ajv.validate(schema, { ...log, runs: [{}] })).toBe(false);

  const [
    {
      tool: { driver },
      results,
    },
  ] = log.runs;
  const result = results.find(({ ruleId }: { ruleId: string }) => ruleId === "braced-env/shadowed-local");
  expect(driver.rules[result.ruleIndex]).toMatchObject({
    id: result.ruleId,
    help: { markdown: expect.stringContaining("To mend it") },
  });
  expect(result.message.text).toContain("${{X}}");
  expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe("a%20b%23/%C3%A9.bot");
  expect(result.fixes[0].artifactChanges[0].replacements).toMatchObject([
    { deletedRegion: { startLine: 2, startColumn: 23, endColumn: 27 }, insertedContent: { text: "$X" } },
  ]);
});

test("a GitHub annotation is one line, whatever its path holds", () => {
  const { stdout } = botwright(scratchFolder({ "a,100%.bot": tool("cd ${PWD}") }), ["check", "--format", "github"]);
  expect(stdout).toMatch(
    /^::warning file=a%2C100%25.bot,line=2,endLine=2,col=16,endColumn=22,title=braced-env\/shell-owned::[^\n]+\n$/,
  );
});

describe("a baseline", () => {
  const strictly = (folder: string, file = "old.json") => botwright(folder, ["check", "--strict", "--baseline", file]);

  test("lets old findings pass wherever they move, and fails on a new one", () => {
    const folder = scratchFolder({ "bots/a.bot": tool("cd ${PWD}") });
    expect(botwright(folder, ["check", "--write-baseline", "old.json"])).toEqual({
      status: 0,
      stdout: "",
      stderr: "The baseline lists 1 finding.\n",
    });
    writeFileSync(join(folder, "bots/a.bot"), `## moved\r\n\r\n${tool("ls; cd ${PWD}")}`);
    expect([strictly(folder).status, strictly(join(folder, "bots"), "../old.json").status]).toEqual([0, 0]);
    writeFileSync(join(folder, "bots/a.bot"), tool("cd ${PWD}; ls ${PWD}"));
    expect(strictly(folder)).toMatchObject({ status: 1, stderr: "Checked 1 file: 1 warning.\n" });
  });

  test("of version 1 is read", () => {
    const findings = [{ path: "a.bot", code: "braced-env/shell-owned", node: "t", text: "${PWD}" }];
    expect(
      strictly(scratchFolder({ "a.bot": tool("cd ${PWD}"), "old.json": JSON.stringify({ version: 1, findings }) }))
        .status,
    ).toBe(0);
  });

  test.each([
    ["{", /not JSON/],
    ['{"version": 2}', /newer Botwright/],
    ['{"version": 1, "findings": [null]}', /not a baseline/],
  ])("%s is refused by its cause", (text, message) => {
    expect(strictly(scratchFolder({ "old.json": text }))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });

  test("is never written over another kind of file", () => {
    const folder = scratchFolder({ "a.bot": tool("ls -l") });
    expect(botwright(folder, ["check", "--write-baseline", "a.bot"]).status).toBe(2);
    expect(readFileSync(join(folder, "a.bot"), "utf8")).toBe(tool("ls -l"));
  });
});

test.each([
  [true, "\r\x1b[KChecking 2 of 2…\r\x1b[K"],
  [false, ""],
])("progress, with a terminal %s, shows only once the run is long", (isTTY, wanted) => {
  let [written, time] = ["", 0];
  const showing = progressOver(2, "Checking", { isTTY, write: (text) => (written += text) }, () => time);
  showing(0, () => (time += 5000));
  showing(1, () => undefined);
  expect(written).toBe(wanted);
});

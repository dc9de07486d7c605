import { assert } from "chai";
import * as vscode from "vscode";
import { COMMANDS } from "../src/names";
import { codeOf, eventually, expectFindings, openBot, rangeOf, workspaceUri, writeFile } from "./editor";
import { BRACED_ENV, EXAMPLE_FINDINGS, FACADE, openExample, RAW_REF } from "./example";
import { EVERY_HOST, test } from "./runner";

const QUOTED_REF = "quoting/quoted-ref";

test(
  "each pitfall of the example is underlined at the characters at fault",
  async () => {
    const { document } = await openExample();
    const findings = vscode.languages.getDiagnostics(document.uri);
    const underlined = new Map(findings.map((finding) => [codeOf(finding), document.getText(finding.range)]));
    assert.equal(underlined.get(BRACED_ENV), "${BRANCH}");
    assert.match(underlined.get(RAW_REF) ?? "", /^'?\{\{!input\.title\}\}'?$/);
    assert.match(underlined.get(FACADE) ?? "", /open_pr|complete/);
  },
  EVERY_HOST,
);

test(
  "findings follow the typing, unsaved",
  async () => {
    const editor = await openExample();
    const { document } = editor;
    await editor.edit((edit) => edit.insert(rangeOf(document, "--fill").end, " --title '{{input.title}}'"));
    await expectFindings(document.uri, [...EXAMPLE_FINDINGS, QUOTED_REF]);
  },
  EVERY_HOST,
);

test(
  "the walkthrough's untitled copy of the example is checked",
  async () => {
    await vscode.commands.executeCommand(COMMANDS.openExample);
    const document = vscode.window.activeTextEditor?.document;
    assert(document?.isUntitled);
    await expectFindings(document.uri, EXAMPLE_FINDINGS);
  },
  EVERY_HOST,
);

test(
  "a change on disk to an imported file, or to the config, reaches the open bot",
  async () => {
    const main = `dsl: 2
import "lib/vars.bot"

tool t:
  command: "echo '{{vars.a}}'"

workflow w:
  entry: t
  t -> done
`;
    const vars = (name: string) => `dsl: 2\n\nvars:\n  ${name}: string = "x"\n`;
    const { uri } = (await openBot(main, { "lib/vars.bot": vars("a") })).document;
    const beside = (path: string) => vscode.Uri.joinPath(uri, "..", path);
    await expectFindings(uri, [QUOTED_REF]);

    await writeFile(beside("botwright.yaml"), `rules:\n  ${QUOTED_REF}: off\n`);
    await expectFindings(uri, []);

    await writeFile(beside("lib/vars.bot"), vars("renamed"));
    await eventually(() => assert.match(vscode.languages.getDiagnostics(uri)[0]?.message ?? "", /\ba\b/));
  },
  ["trusted", "web"],
);

test(
  "botwright.yaml is checked and mended before it is saved, and stays YAML",
  async () => {
    const { uri: bot } = (await openBot("dsl: 2\n", { "botwright.yaml": "rules:\n" })).document;
    const uri = vscode.Uri.joinPath(bot, "..", "botwright.yaml");
    const editor = await vscode.window.showTextDocument(uri);
    await editor.edit((edit) => edit.insert(new vscode.Position(1, 0), `    ${QUOTED_REF}: eror\n`));
    const [fault] = await expectFindings(uri, ["config/invalid"]);
    assert.equal(editor.document.languageId, "yaml");
    assert.isUndefined(await vscode.commands.executeCommand("vscode.executeFormatDocumentProvider", uri, {}));

    const [mend] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      "vscode.executeCodeActionProvider",
      uri,
      fault?.range,
    );
    assert(mend?.edit, "No quick fix is offered.");
    await vscode.workspace.applyEdit(mend.edit);
    await expectFindings(uri, []);
    assert.include(editor.document.getText(), ": error");
  },
  ["trusted", "web"],
);

test("a bot that was never opened is listed among the problems", async () => {
  const { document } = await openExample();
  const unopened = workspaceUri("unopened.bot");
  await writeFile(unopened, document.getText());
  await expectFindings(unopened, EXAMPLE_FINDINGS);
  await vscode.workspace.fs.delete(unopened);
  await expectFindings(unopened, []);
});

test(
  "a prompt's include is found, whatever kind of file it is",
  async () => {
    const main = `dsl: 2

prompt p:
  {{include "text/brief.txt"}}

agent a:
  backend: "claude_code"
  user: p

workflow w:
  entry: a
  a -> done
`;
    const { uri } = (await openBot(main, { "text/brief.txt": "See {{vars.undeclared}}." })).document;
    await eventually(() => {
      const findings = vscode.languages.getDiagnostics().flatMap(([file, found]) => {
        return file.path.startsWith(vscode.Uri.joinPath(uri, "..").path + "/") ? found : [];
      });
      assert.match(findings.map(({ message }) => message).join("\n"), /^[^\n]*undeclared[^\n]*$/);
    });
  },
  ["trusted", "web"],
);

test("findings follow a folder that is renamed, and go when it is deleted", async () => {
  const { document } = await openExample();
  await writeFile(workspaceUri("before/a.bot"), document.getText());
  await expectFindings(workspaceUri("before/a.bot"), EXAMPLE_FINDINGS);
  await vscode.workspace.fs.rename(workspaceUri("before"), workspaceUri("after"));
  await expectFindings(workspaceUri("after/a.bot"), EXAMPLE_FINDINGS);
  await expectFindings(workspaceUri("before/a.bot"), []);
  await vscode.workspace.fs.delete(workspaceUri("after"), { recursive: true });
  await expectFindings(workspaceUri("after/a.bot"), []);
});

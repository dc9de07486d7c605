import * as vscode from "vscode";
import { failureText, type TestFileReport, type TestResult } from "../../server/src/bot-tests/report";
import { TEST_REQUEST, type TestParams } from "../../server/src/lsp/protocol/tests";
import { baseName } from "./panels/files";
import { COMMANDS } from "./names";
import type { GraphPanel } from "./panels/graph-panel";
import { messageOf, reportingFailure } from "./panels/notify";
import { rangeOf } from "./panels/places";
import { Refresher } from "./panels/refresher";
import { onSourceChange } from "./panels/sources";
import type { Server } from "./server";

const TEST_FILES = "**/*.test.{yaml,yml}";

function messagesOf(uri: vscode.Uri, { failures, visited }: TestResult): vscode.TestMessage[] {
  return failures.map((failure) => {
    const { expected, got } = failure;
    const text = failureText(failure, visited.join(" -> "));
    const message =
      expected === undefined || got === undefined
        ? new vscode.TestMessage(text)
        : vscode.TestMessage.diff(text, expected, got);
    message.location = new vscode.Location(uri, rangeOf(failure));
    return message;
  });
}

/** The tests of the workspace's bots, in the Testing view. */
export class BotTests implements vscode.Disposable {
  private readonly controller = vscode.tests.createTestController("botwright", "Botwright");
  private readonly refresher = new Refresher(() => this.refresh());
  private readonly continuous = new Set<vscode.TestRunRequest>();
  private readonly details = new WeakMap<vscode.FileCoverage, vscode.FileCoverageDetail[]>();
  private readonly following: vscode.Disposable;
  private files: readonly vscode.Uri[] | undefined;

  constructor(
    private readonly server: Server,
    private readonly graphPanel: GraphPanel,
  ) {
    const { controller } = this;
    const start = (request: vscode.TestRunRequest, token: vscode.CancellationToken) => {
      if (!request.continuous) return this.run(request);
      this.continuous.add(request);
      token.onCancellationRequested(() => this.continuous.delete(request));
      return undefined;
    };
    controller.createRunProfile("Run", vscode.TestRunProfileKind.Run, start, true, undefined, true);
    const coverage = controller.createRunProfile("Coverage", vscode.TestRunProfileKind.Coverage, start, true);
    coverage.loadDetailedCoverage = (_, file) => Promise.resolve(this.details.get(file) ?? []);
    const watcher = vscode.workspace.createFileSystemWatcher(TEST_FILES, false, true);
    const search = () => {
      this.files = undefined;
      this.refresher.request();
    };
    controller.refreshHandler = search;
    this.following = vscode.Disposable.from(
      watcher,
      vscode.commands.registerCommand(COMMANDS.showTestPath, (item?: vscode.TestItem) =>
        reportingFailure(() => this.showPath(item)),
      ),
      watcher.onDidCreate(search),
      watcher.onDidDelete(search),
      onSourceChange(server, () => this.refresher.request()),
    );
    search();
  }

  dispose(): void {
    this.following.dispose();
    this.controller.dispose();
  }

  private async request(file: vscode.Uri, names: readonly string[], savedPaths = false): Promise<TestFileReport> {
    const params: TestParams = { uri: String(file), names, savedPaths };
    return (await this.server.client()).sendRequest(TEST_REQUEST, params);
  }

  private async showPath(item: vscode.TestItem | undefined): Promise<void> {
    if (!item?.uri || !item.parent) throw new Error("Choose one test in the Testing view.");
    const {
      bot,
      tests: [test],
    } = await this.request(item.uri, [item.id], true);
    if (bot && test?.savedPath) await this.graphPanel.dryRun(bot, { saved: { name: "test", text: test.savedPath } });
  }

  private async refresh(): Promise<void> {
    const { controller } = this;
    const files = (this.files ??= await vscode.workspace.findFiles(TEST_FILES, "**/node_modules/**"));
    const items: vscode.TestItem[] = [];
    for (const uri of files) {
      const item = controller.items.get(String(uri)) ?? controller.createTestItem(String(uri), baseName(uri), uri);
      try {
        const { declared, bot } = await this.request(uri, []);
        if (!bot) continue;
        item.error = undefined;
        item.children.replace(
          declared.map((test) => {
            const child = item.children.get(test.name) ?? controller.createTestItem(test.name, test.name, uri);
            child.range = rangeOf(test);
            return child;
          }),
        );
      } catch (error) {
        item.error = messageOf(error);
      }
      items.push(item);
    }
    controller.items.replace(items);
    // The editor shows only the first run of any one request.
    for (const { include, exclude, profile } of this.continuous)
      await this.run(new vscode.TestRunRequest(include, exclude, profile, true));
  }

  private async run(request: vscode.TestRunRequest): Promise<void> {
    const run = this.controller.createTestRun(request);
    const { include, exclude = [] } = request;
    const isChosen = (item: vscode.TestItem, file: vscode.TestItem) =>
      [item, file].every((one) => !exclude.includes(one)) &&
      (include?.some((one) => one === item || one === file) ?? true);
    for (const [, file] of this.controller.items) {
      const items = [...file.children].map(([, item]) => item).filter((item) => isChosen(item, file));
      if (!file.uri || (items.length === 0 && !isChosen(file, file))) continue;
      try {
        const report = await this.request(
          file.uri,
          items.map(({ id }) => id),
        );
        for (const test of report.tests) {
          const item = file.children.get(test.name);
          run.appendOutput(
            `${test.name}: ${test.visited.join(" -> ")}\r\n`.replace(/[^\P{Cc}\r\n]/gu, " "),
            undefined,
            item,
          );
          if (item && test.failures.length > 0) run.failed(item, messagesOf(file.uri, test));
          else if (item) run.passed(item);
        }
        if (request.profile?.kind === vscode.TestRunProfileKind.Coverage) this.cover(run, report);
      } catch (error) {
        for (const item of items.length > 0 ? items : [file])
          run.errored(item, new vscode.TestMessage(messageOf(error)));
      }
    }
    run.end();
  }

  private cover(run: vscode.TestRun, { coverage: { nodes, edges } }: TestFileReport): void {
    for (const path of new Set([...nodes, ...edges].map((part) => part.path))) {
      const own = (parts: typeof nodes) => parts.filter((part) => part.path === path);
      const details = [
        ...own(nodes).map((node) => new vscode.DeclarationCoverage(node.name, node.tests, rangeOf(node))),
        ...own(edges).map((edge) => new vscode.StatementCoverage(edge.tests, rangeOf(edge))),
      ];
      const file = vscode.FileCoverage.fromDetails(vscode.Uri.parse(path), details);
      this.details.set(file, details);
      run.addCoverage(file);
    }
  }
}

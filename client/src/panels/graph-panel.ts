import { ADD_TEST_REQUEST, type AddTestParams } from "../../../server/src/lsp/protocol/tests";
import * as vscode from "vscode";
import { GRAPH_REQUEST, type GraphParams, type GraphResult } from "../../../server/src/lsp/protocol/graph";
import { IS_RUN_CURRENT_REQUEST } from "../../../server/src/lsp/protocol/workflow";
import type { Server } from "../server";
import { baseName, pickFile, readText, saveBeside } from "./files";
import type { GraphAction, GraphState } from "./messages";
import { type Move, onMove } from "./moves";
import type { NodePanel } from "./node-panel";
import { messageOf } from "./notify";
import { Page } from "./page";
import { Refresher } from "./refresher";
import { onSourceChange } from "./sources";
import { mostTellingPath, runWorkflow } from "./workflow-run";
import { weakestPathIn, witnessedFindingsOf } from "./witnesses";

/** What a dry run is given. */
interface Launch {
  readonly preset?: string;
  readonly fixtures?: vscode.Uri;
  /** The saved path of a witness or a test, in place of fixtures. */
  readonly saved?: { readonly name: string; readonly text: string; readonly story?: string };
}

/** What tells whether a dry run is stale. */
interface RunInputs {
  readonly run: number;
  readonly fixturesText?: string;
}

/** The graph of a workflow, which follows the source, and the workflow's dry run laid over it. */
export class GraphPanel implements vscode.Disposable {
  private readonly page: Page<GraphState, GraphAction>;
  private readonly following: vscode.Disposable;
  private readonly refresher = new Refresher(() => this.refresh());
  private files: readonly string[] = [];
  private launch: Launch = {};
  private inputs: RunInputs | undefined;
  /** Counts what the author has asked for. Only the answer to the latest is shown. */
  private openings = 0;
  private showing = 0;

  constructor(
    private readonly server: Server,
    extension: vscode.Uri,
    private readonly nodePanel: NodePanel,
  ) {
    this.page = new Page(extension, "graph-panel", (action) => this.act(action));
    this.following = vscode.Disposable.from(
      onSourceChange(server, () => this.refresher.request()),
      onMove((move) => this.move(move)),
    );
  }

  async show({ uri, writer }: GraphParams): Promise<void> {
    const opening = ++this.openings;
    const result = await this.request(uri);
    if (opening === this.openings) this.open(result, { writer });
  }

  /** Another dry run of the bot in view is launched as the last one was. */
  async dryRun(
    uri: string,
    launch = this.page.state?.run && this.files.includes(uri) ? this.launch : {},
  ): Promise<void> {
    const opening = ++this.openings;
    const { preset, fixtures, saved } = launch;
    const [fixturesName, fixturesText] = fixtures
      ? [baseName(fixtures), await readText(fixtures)]
      : saved
        ? [saved.name, saved.text]
        : [];
    const walked = await runWorkflow(this.server, { uri, preset, fixtures: fixturesText, fixturesName });
    if (!walked) return;
    const { report } = walked;
    const result = await this.request(uri);
    if (opening !== this.openings) return;
    this.launch = launch;
    this.inputs = { run: walked.run, fixturesText };
    const edges = result.graph.edges.map(({ from, to }) => ({ from, to }));
    const run = { report, edges, fixtures: fixturesName, story: saved?.story, isStale: false };
    this.open(result, { run, path: mostTellingPath(report) });
  }

  dispose(): void {
    this.following.dispose();
    this.page.dispose();
  }

  private async request(uri: string, savedPaths = false): Promise<GraphResult> {
    return (await this.server.client()).sendRequest(GRAPH_REQUEST, { uri, savedPaths });
  }

  private open({ graph, files }: GraphResult, shown: Pick<GraphState, "writer" | "run" | "path">): void {
    const [uri = ""] = (this.files = files);
    this.page.open(`Graph: ${graph.workflow}`, { uri, graph, showing: ++this.showing, ...shown });
    this.refresher.request();
  }

  private change(change: Partial<GraphState>): void {
    if (this.page.state) this.page.update({ ...this.page.state, ...change });
  }

  private move(move: Move): void {
    const { fixtures } = this.launch;
    this.launch = { ...this.launch, fixtures: fixtures && vscode.Uri.parse(move(String(fixtures))) };
    const { state } = this.page;
    if (state) this.change({ uri: move(String(vscode.Uri.parse(state.uri))) });
    this.refresher.request();
  }

  /** Whether a file that the run read has changed, or can no longer be read. */
  private async isStale(): Promise<boolean> {
    const [{ inputs }, { fixtures }] = [this, this.launch];
    try {
      if (fixtures && (await readText(fixtures)) !== inputs?.fixturesText) return true;
      return !(await (await this.server.client()).sendRequest<boolean>(IS_RUN_CURRENT_REQUEST, { run: inputs?.run }));
    } catch {
      return true;
    }
  }

  private async refresh(): Promise<void> {
    const { state } = this.page;
    if (!state) return;
    const { files } = this;
    const isStale = state.run !== undefined && (await this.isStale());
    const run = this.page.state?.run;
    if (files !== this.files) return;
    if (run && run.isStale !== isStale) this.change({ run: { ...run, isStale } });
    try {
      const result = await this.request(state.uri);
      if (files !== this.files) return;
      this.files = result.files;
      this.change({ graph: result.graph, error: undefined });
    } catch (error) {
      if (files === this.files) this.change({ error: messageOf(error) });
    }
  }

  private async act(action: GraphAction): Promise<void> {
    const { state } = this.page;
    if (!state) return;
    switch (action.type) {
      case "writer":
        return this.change({ writer: action.writer, showing: ++this.showing });
      case "witness":
        return this.showWitness(state, action.finding);
      case "path":
        return this.change({ path: action.path, showing: ++this.showing });
      case "close-run":
        return this.change({ run: undefined, path: undefined });
      case "visit":
        return this.openVisit(state, action.visit);
      case "run":
        return this.dryRun(state.uri);
      case "preset":
        return this.dryRun(state.uri, { ...this.launch, preset: action.preset });
      case "drop-fixtures":
        return this.dryRun(state.uri, { preset: this.launch.preset });
      case "load-fixtures": {
        const fixtures = await pickFile(vscode.Uri.parse(state.uri), "Dry-run with fixtures");
        return fixtures && this.dryRun(state.uri, { preset: this.launch.preset, fixtures });
      }
      case "save-test":
        return this.saveTest(state);
      case "save-fixtures":
        return saveFixtures(state);
    }
  }

  private async showWitness({ uri, writer }: GraphState, finding: number | undefined): Promise<void> {
    const { graph } = await this.request(uri, true);
    const { witness } =
      (finding === undefined ? weakestPathIn(graph, writer) : witnessedFindingsOf(graph)[finding]) ?? {};
    if (witness?.savedPath)
      return this.dryRun(uri, { saved: { name: "witness", text: witness.savedPath, story: witness.story } });
    throw new Error("No values were found with which the dry run takes this way.");
  }

  private async saveTest(state: GraphState): Promise<void> {
    const savedPath = chosenPathOf(state)?.fixtures;
    if (savedPath === undefined) return;
    const bot = vscode.Uri.parse(state.uri);
    const stem = baseName(bot).replace(/\.bot$/, "");
    const file = await saveBeside(bot, {
      title: "Save the path as a test",
      suggestedName: `${stem}.test.yaml`,
      format: "test",
      change: { verb: "Add", detail: "The test is added at its end." },
      text: async (old, target) => {
        const isSibling = baseName(target).replace(/\.test\.ya?ml$/, "") === stem;
        const text = old || (isSibling ? "" : `version: 1\nbot: ${JSON.stringify(baseName(bot))}\ntests:\n`);
        const params: AddTestParams = { uri: state.uri, savedPath, text };
        return (await this.server.client()).sendRequest<string>(ADD_TEST_REQUEST, params);
      },
    });
    if (file) await vscode.window.showTextDocument(file, { viewColumn: vscode.ViewColumn.One, preserveFocus: true });
  }

  private async openVisit(state: GraphState, index: number): Promise<void> {
    const path = chosenPathOf(state);
    const visit = path?.visits[index];
    if (!path || visit?.values === undefined) return;
    const values = state.run?.report.values?.[visit.values] ?? {};
    await this.nodePanel.show(
      { uri: state.uri, node: visit.node },
      { label: `step ${index + 1} of “${path.title}”`, values },
    );
  }
}

const chosenPathOf = ({ run, path = 0 }: GraphState) => run?.report.paths[path];

async function saveFixtures(state: GraphState): Promise<void> {
  const path = chosenPathOf(state);
  if (!path) return;
  const file = await saveBeside(vscode.Uri.parse(state.uri), {
    title: "Save the path as fixtures",
    suggestedName: `${state.graph.workflow}.fixtures.json`,
    format: "json",
    change: { verb: "Replace", detail: "Fixtures replay one path, so all that it holds now will be replaced." },
    text: () => path.fixtures,
  });
  if (file) await vscode.window.showTextDocument(file, { viewColumn: vscode.ViewColumn.One, preserveFocus: true });
}

import { LRUCache } from "lru-cache";
import * as vscode from "vscode";
import {
  DRY_RUN_NODE_REQUEST,
  type DryRunNodeParams,
  type DryRunNodeResult,
} from "../../../server/src/lsp/protocol/dry-run";
import type { Server } from "../server";
import { baseName, pickFile, saveBeside } from "./files";
import type { NodeAction, NodeState } from "./messages";
import { messageOf } from "./notify";
import { Page } from "./page";
import { Refresher } from "./refresher";
import { onSourceChange } from "./sources";
import { type RecordedValues, Values } from "./values";
import { merged, withEdits } from "./values-text";

export type NodeTarget = Pick<DryRunNodeParams, "uri" | "node" | "position">;

interface Shown {
  readonly uri: string;
  readonly node: string;
  readonly values: Values;
}

const BOTS_REMEMBERED = 50;

/** The dry run of one node, which follows the source and the values. */
export class NodePanel implements vscode.Disposable {
  private readonly page: Page<NodeState, NodeAction>;
  private readonly following: vscode.Disposable;
  private readonly refresher = new Refresher(() => this.refresh());
  private readonly valuesOfBot = new LRUCache<string, Values>({ max: BOTS_REMEMBERED });
  private shown: Shown | undefined;
  private witness = false;
  private openings = 0;

  constructor(
    private readonly server: Server,
    extension: vscode.Uri,
  ) {
    this.page = new Page(extension, "node-panel", (action) => this.act(action));
    this.following = onSourceChange(server, () => this.refresher.request());
  }

  async show(target: NodeTarget, recorded?: RecordedValues): Promise<void> {
    const opening = ++this.openings;
    // Without the values first: they may be at fault, and only the panel can mend them.
    const { report } = await this.request(target);
    if (opening !== this.openings) return;
    const values = this.valuesOfBot.get(target.uri) ?? new Values();
    this.valuesOfBot.set(target.uri, values);
    // A recording holds one node's input, which would mislead in another.
    if (recorded) values.startFrom(recorded);
    else if (values.isRecording) values.startFrom();

    const shown = { uri: target.uri, node: report.node, values };
    const state = await this.stateOf(shown, report);
    if (opening !== this.openings) return;
    this.shown = shown;
    this.page.open(`Dry run: ${report.node}`, state);
    this.refresher.request();
  }

  dispose(): void {
    this.following.dispose();
    this.page.dispose();
  }

  private async request(params: DryRunNodeParams): Promise<DryRunNodeResult> {
    return (await this.server.client()).sendRequest(DRY_RUN_NODE_REQUEST, params);
  }

  private async stateOf({ uri, node, values }: Shown, lastReport: NodeState["report"]): Promise<NodeState> {
    const { witness } = this;
    const { preset, baseLabel: base } = values;
    const choices = { witness, preset, base, edited: values.editsFor(node).map(({ keys }) => keys.join(".")) };
    try {
      const given = { values: await values.textFor(node), preset, invent: !values.isRecording };
      const { report } = await this.request({ uri, node, witness, ...given });
      return { ...choices, report };
    } catch (error) {
      return { ...choices, report: lastReport, error: messageOf(error) };
    }
  }

  private async refresh(): Promise<void> {
    const { shown } = this;
    if (!shown || !this.page.state) return;
    const state = await this.stateOf(shown, this.page.state.report);
    if (shown === this.shown) this.page.update(state);
  }

  private async act(action: NodeAction): Promise<void> {
    if (!this.shown) return;
    const { uri, node, values } = this.shown;
    switch (action.type) {
      case "edit":
        values.edit(node, action.edit);
        break;
      case "reset":
        values.reset(node, action.keys);
        break;
      case "preset":
        values.preset = action.preset;
        break;
      case "witness":
        this.witness = action.witness;
        break;
      case "clear":
        values.preset = undefined;
        values.startFrom();
        break;
      case "load": {
        const file = await pickFile(vscode.Uri.parse(uri), "Load values");
        if (file) values.startFrom(file);
        break;
      }
      case "save":
        await saveValues(this.shown);
    }
    this.refresher.request();
  }
}

async function saveValues({ uri, node, values }: Shown): Promise<void> {
  const text = await values.textFor(node);
  if (text === "") throw new Error("There is nothing to save yet: change a value first.");
  const loaded = values.file;
  const saved = await saveBeside(vscode.Uri.parse(uri), {
    title: "Save values",
    suggestedName: loaded ? baseName(loaded).replace(/\.json$/i, ".yaml") : `${node}.values.yaml`,
    format: "yaml",
    change: { verb: "Update", detail: "The panel's values will be written into it. All else that it holds is kept." },
    text: (old, file) => (String(file) === String(loaded) ? withEdits(old, values.editsFor(node)) : merged(old, text)),
  });
  if (saved) values.savedTo(saved, node);
}

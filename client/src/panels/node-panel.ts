import * as vscode from "vscode";
import type { NodeReport } from "../../../server/src/dry-run/report";
import {
  DRY_RUN_NODE_REQUEST,
  type DryRunNodeParams,
  type DryRunNodeResult,
  VALUE_NAMES_REQUEST,
  type ValueNames,
} from "../../../server/src/lsp/protocol/dry-run";
import { getOrAdd } from "../../../server/src/text/collections";
import type { Server } from "../server";
import { BotValues, type Step } from "./bot-values";
import { baseName, pickFile, readText, saveBeside } from "./files";
import type { NodeAction, NodeState } from "./messages";
import { type Move, onMove } from "./moves";
import { messageOf } from "./notify";
import { Page } from "./page";
import { Refresher } from "./refresher";
import { savedInto } from "./saving";
import { onSourceChange } from "./sources";
import type { Base, Values } from "./values";
import { presetIn } from "./values-text";

export type NodeTarget = Pick<DryRunNodeParams, "uri" | "node" | "position">;

interface Shown {
  readonly bot: BotValues;
  node: string;
  /** In place of the bot's own values. */
  step?: Values;
}

const MOST_NAMED = 8;

const valuesOf = ({ bot, step }: Shown) => step ?? bot.own;

const fileBase = (file: vscode.Uri): Base => ({ label: baseName(file), uri: String(file), read: () => readText(file) });

/** The dry run of one node, which follows the source and the values. */
export class NodePanel implements vscode.Disposable {
  private readonly page: Page<NodeState, NodeAction>;
  private readonly following: vscode.Disposable;
  private readonly refresher = new Refresher(() => this.refresh());
  /** By main file. */
  private readonly bots = new Map<string, BotValues>();
  private shown: Shown | undefined;
  private witness = false;
  private openings = 0;

  constructor(
    private readonly server: Server,
    extension: vscode.Uri,
  ) {
    this.page = new Page(extension, "node-panel", (action) => this.act(action));
    this.following = vscode.Disposable.from(
      onSourceChange(server, () => this.refresher.request()),
      onMove((move) => this.move(move)),
      // The next untitled bot will have the same name.
      vscode.workspace.onDidCloseTextDocument(({ uri, isUntitled }) => isUntitled && this.bots.delete(String(uri))),
    );
  }

  async show(target: NodeTarget, step?: Step): Promise<void> {
    const opening = ++this.openings;
    // Without the values first: they may be at fault, and only the panel can mend them.
    const { report, bot: main } = await this.request(target);
    const uri = String(vscode.Uri.parse(main));
    const bot = getOrAdd(this.bots, uri, () => new BotValues(uri));
    await this.followRenames(bot);
    const shown = { bot, node: report.node, step: step && bot.at(report.node, step) };
    const state = await this.stateOf(shown, report);
    if (opening !== this.openings) return;
    this.shown = shown;
    this.page.open(titleOf(state), state);
    this.refresher.request();
  }

  dispose(): void {
    this.following.dispose();
    this.page.dispose();
  }

  private async request(params: DryRunNodeParams): Promise<DryRunNodeResult> {
    return (await this.server.client()).sendRequest(DRY_RUN_NODE_REQUEST, params);
  }

  private async followRenames(bot: BotValues): Promise<void> {
    const names = await (await this.server.client()).sendRequest<ValueNames>(VALUE_NAMES_REQUEST, { uri: bot.uri });
    const renamed = bot.follow(names);
    if (this.shown?.bot === bot) this.shown.node = renamed.get(this.shown.node) ?? this.shown.node;
  }

  private move(move: Move): void {
    for (const [uri, bot] of [...this.bots]) {
      const { base } = bot.own;
      if (base?.uri !== undefined) bot.own.base = fileBase(vscode.Uri.parse(move(base.uri)));
      this.bots.delete(uri);
      this.bots.set((bot.uri = move(uri)), bot);
    }
    this.refresher.request();
  }

  private async stateOf(shown: Shown, lastReport: NodeReport): Promise<NodeState> {
    const [{ witness }, { bot, step }, values] = [this, shown, valuesOf(shown)];
    const base = values.base?.label;
    let [report, preset, error]: [NodeReport, string?, string?] = [lastReport, lastReport.preset];
    try {
      const [text, { node }] = [await values.text(), shown];
      preset = presetIn(text, node);
      ({ report } = await this.request({ uri: bot.uri, node, witness, values: text, valuesName: base }));
    } catch (thrown) {
      error = messageOf(thrown);
    }
    return { report, error, witness, preset, base, isStep: step !== undefined, edited: values.editedFor(shown.node) };
  }

  private async refresh(): Promise<void> {
    const [{ shown }, last] = [this, this.page.state];
    if (!shown || !last) return;
    // If the bot cannot be read, the dry run says so.
    await this.followRenames(shown.bot).catch(() => undefined);
    const state = await this.stateOf(shown, last.report);
    if (shown === this.shown) this.page.update(state);
  }

  private async act(action: NodeAction): Promise<void> {
    const { shown } = this;
    if (!shown) return;
    const [{ bot, node }, values] = [shown, valuesOf(shown)];
    switch (action.type) {
      case "edit":
        values.edit(node, action.edit);
        break;
      case "reset":
        values.reset(node, action.keys);
        break;
      case "preset":
        values.edit(node, { keys: ["preset"], json: JSON.stringify(action.preset ?? null) });
        break;
      case "witness":
        this.witness = action.witness;
        break;
      case "leave-step":
        shown.step = undefined;
        break;
      case "clear":
        if (await mayDiscard(bot.own)) bot.startFrom();
        break;
      case "load":
        await this.load(shown);
        break;
      case "save":
        await this.save(shown);
    }
    this.refresher.request();
  }

  /** Nothing changes unless the file can be used. */
  private async load(shown: Shown): Promise<void> {
    const { bot } = shown;
    const file = await pickFile(vscode.Uri.parse(bot.uri), "Load values");
    if (!file) return;
    const base = fileBase(file);
    await this.request({ uri: bot.uri, node: shown.node, values: await base.read(), valuesName: base.label });
    if (!(await mayDiscard(bot.own))) return;
    bot.startFrom(base);
    shown.step = undefined;
  }

  private async save(shown: Shown): Promise<void> {
    const [{ bot, step }, values] = [shown, valuesOf(shown)];
    if (!values.base && values.laidOver("") === "")
      throw new Error("There is nothing to save yet: change a value first.");
    const main = vscode.Uri.parse(bot.uri);
    let finish: ((file: Base) => void) | undefined;
    const saved = await saveBeside(main, {
      title: "Save values",
      suggestedName:
        bot.own.base?.label.replace(/\.json$/i, ".yaml") ?? baseName(main).replace(/(\.bot)?$/, ".values.yaml"),
      format: "yaml",
      change: { verb: "Update", detail: "The panel's values will be written into it. All else that it holds is kept." },
      text: async (old, file) => {
        const isFollowed = String(file) === values.base?.uri;
        const text = values.laidOver(isFollowed && old !== "" ? old : values.baseText);
        finish = values.beginSaving();
        if (isFollowed || old === "") return text;
        const valuesName = baseName(file);
        const dryRun = async (node: string, values: string) =>
          (await this.request({ uri: bot.uri, node, values, valuesName })).report;
        return savedInto(old, text, [shown.node, ...values.editedNodes], dryRun);
      },
    });
    if (!saved) return;
    if (step) void vscode.window.showInformationMessage("The values of this step were saved.");
    else finish?.(fileBase(saved));
  }
}

const titleOf = ({ report }: NodeState) => `Dry run: ${report.node}`;

async function mayDiscard({ unsaved }: Values): Promise<boolean> {
  if (unsaved.length === 0) return true;
  const detail = [...unsaved.slice(0, MOST_NAMED), ...(unsaved.length > MOST_NAMED ? ["…"] : [])].join("\n");
  const question = "Discard the values that you typed and have not saved?";
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, "Discard")) !== undefined;
}

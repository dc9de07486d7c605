import * as vscode from "vscode";
import { botEditorInView } from "../active-bot";
import { spareColumns } from "../editor-layout";
import { ID, LANGUAGE } from "../names";
import { columnFor, type Showing } from "./columns";
import type { CommonAction } from "./messages";
import { reportingFailure } from "./notify";
import { reveal } from "./places";

/** The name of a page's script and style sheet in `dist`. */
type PageName = "node-panel" | "graph-panel";

/** It holds nothing of the user's, and may load the two files that it names and nothing else. */
function htmlOf(webview: vscode.Webview, dist: vscode.Uri, name: PageName): string {
  const address = (ending: string) => webview.asWebviewUri(vscode.Uri.joinPath(dist, name + ending));
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" nonce="${nonce}" href="${address(".css")}">
  </head>
  <body><script nonce="${nonce}" src="${address(".js")}"></script></body>
</html>`;
}

const openPanels = new Set<vscode.WebviewPanel>();

function showingOf({ viewColumn, tabs }: vscode.TabGroup): Showing {
  if (viewColumn === botEditorInView()?.viewColumn) return "source";
  if ([...openPanels].some((panel) => panel.visible && panel.viewColumn === viewColumn)) return "panel";
  if (tabs.length === 0) return "nothing";
  const editor = vscode.window.visibleTextEditors.find((editor) => editor.viewColumn === viewColumn);
  return editor?.document.languageId === LANGUAGE ? "bot" : "other";
}

/** One webview beside the editor, opened when first shown and again after the user has closed it. */
export class Page<State, Action extends { type: string }> implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private current: State | undefined;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly name: PageName,
    private readonly act: (action: Action) => unknown,
  ) {}

  /** Undefined while the page is closed. */
  get state(): State | undefined {
    return this.current;
  }

  /** The focus stays where it is, so that the author can go on typing. */
  open(title: string, state: State): void {
    this.current = state;
    void reportingFailure(() => this.place(title));
  }

  update(state: State): void {
    if (!this.current) return;
    this.current = state;
    void this.panel?.webview.postMessage(state);
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private async place(title: string): Promise<void> {
    const hasRoom = (await spareColumns()) > 0;
    const state = this.current;
    if (!state) return;
    const showing = vscode.window.tabGroups.all.toSorted((a, b) => a.viewColumn - b.viewColumn).map(showingOf);
    const column = columnFor({ showing, hasRoom }, this.panel?.viewColumn);
    // A panel that is moved becomes a preview, which the next file would replace. So it is opened anew.
    if (this.panel?.viewColumn !== undefined && this.panel.viewColumn !== column) this.panel.dispose();
    this.panel?.reveal(undefined, true);
    (this.panel ??= this.create(title, column)).title = title;
    this.current = state;
    this.update(state);
  }

  private create(title: string, viewColumn: vscode.ViewColumn): vscode.WebviewPanel {
    const dist = vscode.Uri.joinPath(this.extension, "dist");
    const panel = vscode.window.createWebviewPanel(
      `${ID}.${this.name}`,
      title,
      { viewColumn, preserveFocus: true },
      { enableScripts: true, enableFindWidget: true, retainContextWhenHidden: true, localResourceRoots: [dist] },
    );
    panel.iconPath = vscode.Uri.joinPath(this.extension, "media", "bot-file.svg");
    panel.webview.html = htmlOf(panel.webview, dist, this.name);
    panel.webview.onDidReceiveMessage((action: CommonAction) => reportingFailure(() => this.receive(action)));
    openPanels.add(panel);
    panel.onDidDispose(() => {
      openPanels.delete(panel);
      this.panel = this.current = undefined;
    });
    return panel;
  }

  private receive(action: CommonAction): unknown {
    switch (action.type) {
      case "ready":
        return this.panel?.webview.postMessage(this.current);
      case "reveal":
        return reveal(action.place, this.panel?.viewColumn);
      case "copy":
        return vscode.env.clipboard.writeText(action.text);
      default:
        return this.act(action);
    }
  }
}

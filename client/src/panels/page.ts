import * as vscode from "vscode";
import { columnBesideBot } from "../active-bot";
import { ID } from "../names";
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

/** The editor learns late that a click gave a panel the focus, so every panel in view is left uncovered. */
const freeColumn = () =>
  Math.max(columnBesideBot(), ...[...openPanels].map(({ visible, viewColumn = 0 }) => (visible ? viewColumn + 1 : 0)));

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
    if (this.panel) this.panel.reveal(undefined, true);
    (this.panel ??= this.create(title)).title = title;
    this.update(state);
  }

  update(state: State): void {
    if (!this.panel) return;
    this.current = state;
    void this.panel.webview.postMessage(state);
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private create(title: string): vscode.WebviewPanel {
    const dist = vscode.Uri.joinPath(this.extension, "dist");
    const panel = vscode.window.createWebviewPanel(
      `${ID}.${this.name}`,
      title,
      { viewColumn: freeColumn(), preserveFocus: true },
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

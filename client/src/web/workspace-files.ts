import * as vscode from "vscode";
import {
  type BaseLanguageClient,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type FileEvent,
} from "vscode-languageclient";
import { decodeFile } from "../../../server/src/analysis/decode";
import { FILE_WANTED, FILES, type HandedFile } from "../../../server/src/lsp/protocol/worker";

// Each read may be a request to a remote host, so only the files that the server finds by listing are read ahead.
const READ_AHEAD =
  "**/{*.bot,*.test.yaml,*.test.yml,botwright.yaml,manifest.yaml,manifest.yml,.gitignore,prompts/*.md}";
const MAX_READ_AHEAD = 2000;
/** A search waits, perhaps for ever, until some extension offers to search this kind of workspace. */
const SEARCH_WAIT_MS = 5000;

async function read(uri: string): Promise<HandedFile> {
  const bytes = await Promise.resolve(vscode.workspace.fs.readFile(vscode.Uri.parse(uri))).catch(() => undefined);
  return { uri, text: bytes ? decodeFile(bytes) : null };
}

async function find(pattern: vscode.GlobPattern): Promise<string[]> {
  const found = await vscode.workspace.findFiles(pattern, "**/node_modules/**", MAX_READ_AHEAD);
  return found.map(String);
}

/** Hands the workspace's saved files to a server that cannot read them, and keeps its copies current. */
export class WorkspaceFiles implements vscode.Disposable {
  /** The URIs that the server has or wants, and whether it has a text for each. */
  private readonly followed = new Map<string, boolean>();
  private readonly subscriptions: vscode.Disposable[];
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly client: BaseLanguageClient) {
    const listed = vscode.workspace.createFileSystemWatcher(READ_AHEAD);
    const all = vscode.workspace.createFileSystemWatcher("**");
    const handOne = (uri: vscode.Uri) => this.hand(async () => [String(uri)]);
    const handFolder = (uri: vscode.Uri) => this.hand(() => find(new vscode.RelativePattern(uri, READ_AHEAD)));
    const handAgain = (uri: vscode.Uri) => this.hand(async () => this.followedAt(uri));

    this.subscriptions = [
      listed,
      all,
      listed.onDidCreate(handOne),
      ...[all.onDidCreate, all.onDidChange, all.onDidDelete].map((event) => event(handAgain)),
      vscode.workspace.onDidRenameFiles(({ files }) => files.forEach(({ newUri }) => handFolder(newUri))),
      vscode.workspace.onDidChangeWorkspaceFolders(({ added }) => added.forEach(({ uri }) => handFolder(uri))),
      client.onNotification(FILE_WANTED, (params: { uri: string }) => {
        const uri = vscode.Uri.parse(params.uri);
        if (vscode.workspace.getWorkspaceFolder(uri)) handOne(uri);
      }),
    ];
  }

  /** What the server starts with, so that its first findings do not call an import missing. */
  async readAhead(): Promise<HandedFile[]> {
    const search = find(READ_AHEAD);
    const found = await Promise.race([search, new Promise<void>((resolve) => setTimeout(resolve, SEARCH_WAIT_MS))]);
    if (found) return this.changesIn(found);
    void search.then((late) => this.hand(async () => late));
    return [];
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  /** An event for a folder stands for all that is in it. */
  private followedAt(place: vscode.Uri): string[] {
    const prefix = `${place}/`;
    return [...this.followed.keys()].filter((uri) => `${uri}/`.startsWith(prefix));
  }

  private async changesIn(uris: string[]): Promise<HandedFile[]> {
    const files = await Promise.all(uris.map(read));
    const changes = files.filter(({ uri, text }) => text !== null || this.followed.get(uri));
    for (const { uri, text } of files) this.followed.set(uri, text !== null);
    return changes;
  }

  /** In turn, so that an older text never follows a newer one. */
  private hand(uris: () => Promise<string[]>): void {
    const send = async () => {
      const files = await this.changesIn(await uris());
      if (files.length === 0) return;
      const changes = files.map(({ uri, text }): FileEvent => ({
        uri,
        type: text === null ? FileChangeType.Deleted : FileChangeType.Changed,
      }));
      await this.client.sendNotification(FILES, { files });
      await this.client.sendNotification(DidChangeWatchedFilesNotification.type, { changes });
    };
    this.queue = this.queue.then(send).catch((error) => this.client.error("Handing over files failed", error, false));
  }
}

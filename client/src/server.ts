import * as vscode from "vscode";
import { type BaseLanguageClient, type LanguageClientOptions, State } from "vscode-languageclient";
import { DISK_CHANGED_NOTIFICATION } from "../../server/src/lsp/protocol/files";
import { traceChannel } from "./log";
import { COMMANDS, ID, LANGUAGE, NAME } from "./names";
import { guardUnsavedFiles } from "./unsaved-files";

/** The server hears of these at once, and finds a change to any other file by itself. */
const WATCHED_FILES = "**/{*.bot,*.md,botwright.yaml,manifest.yaml,manifest.yml,.gitignore}";

/** What differs between the desktop and the browser. */
export interface Platform {
  /** The URI schemes of the documents that the server can serve. */
  schemes(): string[];
  createClient(options: LanguageClientOptions): BaseLanguageClient;
}

/** The language server. It outlives each of its clients, so the rest of the extension holds on to this. */
export class Server implements vscode.Disposable {
  private current: BaseLanguageClient | undefined;
  private queue = Promise.resolve();
  private readonly stateChanged = new vscode.EventEmitter<State>();
  private readonly diskChanged = new vscode.EventEmitter<void>();
  private readonly watcher = vscode.workspace.createFileSystemWatcher(WATCHED_FILES);
  /** A folder that is renamed or deleted gives one event, under its own name, and none for the files in it. */
  private readonly folderWatcher = vscode.workspace.createFileSystemWatcher("**", false, true, false);

  readonly onDidChangeState = this.stateChanged.event;
  readonly onDidChangeDisk = this.diskChanged.event;

  constructor(
    private readonly platform: Platform,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** The running client, once any start that is under way has finished. */
  async client(): Promise<BaseLanguageClient> {
    await this.queue;
    if (!this.current || this.current.state === State.Stopped || this.current.state === State.StartFailed) {
      throw new Error(`The ${NAME} server is not running. Run "${NAME}: Restart Server".`);
    }
    await this.current.start();
    return this.current;
  }

  /** Starts the server, in place of any that runs. The client itself starts it again if it dies. */
  restart(): Promise<void> {
    return this.enqueue(async () => {
      await this.disposeClient();
      const client = (this.current = this.platform.createClient(this.options()));
      client.onDidChangeState(({ newState }) => {
        if (client === this.current) this.stateChanged.fire(newState);
      });
      client.onNotification(DISK_CHANGED_NOTIFICATION, () => this.diskChanged.fire());
      await client.start();
    });
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.disposeClient());
  }

  dispose(): void {
    this.watcher.dispose();
    this.folderWatcher.dispose();
    this.stateChanged.dispose();
    this.diskChanged.dispose();
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue.then(step).catch((error: Error) => this.log.error(error)));
  }

  private async disposeClient(): Promise<void> {
    const client = this.current;
    this.current = undefined;
    // A server that hangs or never started cannot shut down in good order, and is replaced all the same.
    await client?.dispose().catch((error: Error) => this.log.warn(error.message));
  }

  private options(): LanguageClientOptions {
    return {
      documentSelector: this.platform.schemes().map((scheme) => ({ scheme, language: LANGUAGE })),
      initializationOptions: () => ({ client: "botwright-vscode", trusted: vscode.workspace.isTrusted }),
      synchronize: { configurationSection: ID, fileEvents: [this.watcher, this.folderWatcher] },
      // A hover quotes the user's text, so its links may run this one command and no other.
      markdown: { isTrusted: { enabledCommands: [COMMANDS.openPitfalls] } },
      middleware: guardUnsavedFiles,
      outputChannel: this.log,
      traceOutputChannel: traceChannel(this.log),
    };
  }
}

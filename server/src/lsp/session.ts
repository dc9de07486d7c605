import { dirname } from "pathe";
import { type Connection, Emitter, type InitializeParams } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { FaultLog } from "../analysis/findings";
import { Workspace } from "../analysis/workspace";
import { isInside } from "../model/sources";
import { builtInVerdict, type ShellChecker } from "../shell/verdict";
import { canParse } from "../syntax/tree/grammars";
import type { ServerHost } from "./host";
import { fieldOf, readSettings, type Settings } from "./settings";
import { FollowedDisk } from "./documents/followed-disk";
import { DISK_CHANGED_NOTIFICATION } from "./protocol/files";
import { pathOfUri } from "./documents/uris";
import { View } from "./documents/view";

/** The state of one connection, which every feature shares. */
export class Session {
  readonly disk: FollowedDisk;
  readonly workspace: Workspace;
  /** Open documents, by path. */
  readonly documents = new Map<string, TextDocument>();
  /** Our own VS Code client, which has the panels and follows `command:` links. */
  readonly isOwnClient: boolean;
  /** False in Restricted Mode, where no program is started. */
  readonly trusted: boolean;
  folders: readonly string[];
  settings: Settings;

  /** Each of these gives a path. `edited` is for a buffer that was opened, changed or closed. */
  readonly edited = new Emitter<string>();
  readonly opened = new Emitter<string>();
  readonly saved = new Emitter<string>();
  readonly changedOnDisk = new Emitter<string>();
  /** The settings or the folders changed, or the client is ready for the first time. */
  readonly reconfigured = new Emitter<void>();
  readonly shutDown = new Emitter<void>();

  private realShells: { untrusted: string; checker: ShellChecker } | undefined;

  constructor(
    readonly connection: Connection,
    readonly host: ServerHost,
    readonly client: InitializeParams,
  ) {
    const options: unknown = client.initializationOptions;
    this.disk = new FollowedDisk(host.disk, host.stampOf ?? (() => ""));
    this.workspace = new Workspace(this.disk, this.log);
    this.isOwnClient = fieldOf(options, "client") === "botwright-vscode";
    this.trusted = fieldOf(options, "trusted") !== false;
    this.settings = readSettings(fieldOf(options, "settings"));
    const roots = client.workspaceFolders?.map(({ uri }) => uri) ?? (client.rootUri ? [client.rootUri] : []);
    this.folders = roots.map(pathOfUri);
  }

  readonly log: FaultLog = (what, error) => {
    this.connection.console.error(`${what}: ${error instanceof Error ? error.stack : String(error)}`);
    if (!(error instanceof WebAssembly.RuntimeError) || canParse()) return;
    this.connection.console.error("The parser is damaged beyond repair, so the server must be started again.");
    this.host.exit?.();
  };

  view(snapshot = this.workspace.snapshot()): View {
    const versionedEdits = this.client.capabilities.workspace?.workspaceEdit?.documentChanges === true;
    return new View(snapshot, this.documents, versionedEdits);
  }

  /** For edits and dry runs, which must rest on the closed files as they are now, not as they were last heard of. */
  freshView(): View {
    this.workspace.diskChanged();
    return this.view();
  }

  /** Each path is a file or a whole folder. */
  reportChanges(paths: readonly string[]): void {
    if (paths.length > 0) this.workspace.diskChanged();
    for (const path of paths) this.disk.forget(path);
    for (const path of paths) this.changedOnDisk.fire(path);
    if (paths.length === 0 || !this.isOwnClient) return;
    this.connection
      .sendNotification(DISK_CHANGED_NOTIFICATION)
      .catch((error) => this.log("A change was not passed on", error));
  }

  /** The real shells where they may be started, and otherwise the built-in verdict. */
  get shellChecker(): ShellChecker {
    if (!this.trusted || !this.host.programs) return builtInVerdict;
    const untrusted = this.untrustedFolders.join("\0");
    if (this.realShells?.untrusted !== untrusted)
      this.realShells = { untrusted, checker: this.host.programs.shellChecker(this.untrustedFolders) };
    return this.realShells.checker;
  }

  /** Where no program is taken from. A bot may be open with no workspace around it. */
  get untrustedFolders(): string[] {
    const strays = [...this.documents.keys()].filter((path) => !this.folders.some((folder) => isInside(folder, path)));
    return [...this.folders, ...strays.map(dirname)];
  }

  setFolders(folders: readonly string[]): void {
    this.folders = folders;
    this.reconfigured.fire();
  }
}

import type { Diagnostic as LspDiagnostic } from "vscode-languageserver";
import { faultsOfTestFile } from "../../bot-tests/editing";
import type { Diagnostic } from "../../analysis/diagnostic";
import type { Snapshot } from "../../analysis/snapshot";
import { isInside } from "../../model/sources";
import { SEVERITIES } from "../../rules/finding";
import { alike } from "../../text/alike";
import { isShownAs, toLspDiagnostic } from "./diagnostics";
import type { Session } from "../session";
import type { View } from "../documents/view";

/** Turns with no edit before the findings are worked out. A burst of edits then costs one analysis. */
const QUIET_TURNS = 2;
/** An editor shows no more than this in one file. */
export const MAX_DIAGNOSTICS_IN_FILE = 1000;

/** Sends diagnostics. They are worked out and sent in one turn, so older ones can never follow newer ones. */
export class Publisher {
  /** What the client shows, by path, and under which URI. */
  private readonly sent = new Map<string, { uri: string; diagnostics: LspDiagnostic[] }>();
  /** The files that are shown because they, or another file of their bot, are open. */
  private foreground = new Set<string>();
  /** The closed files that the background check shows. */
  private readonly background = new Set<string>();
  /** Findings of a run on request, by its name. */
  private readonly passing = new Map<string, readonly Diagnostic[]>();
  /** The workspace that those findings are true of. */
  private passingIn: Snapshot | undefined;
  private readonly edited = new Set<string>();
  private turnsLeft = 0;

  constructor(private readonly session: Session) {
    session.edited.event((path) => {
      this.edited.add(path);
      // Opening a file, as a click on one of those findings does, is no edit.
      if (this.passingIn?.text(path) !== session.workspace.snapshot().text(path)) this.forgetRuns();
      this.schedule();
    });
    session.saved.event(() => this.schedule());
    session.changedOnDisk.event((changed) => {
      const isStale = ({ location: { path } }: Diagnostic) => isInside(changed, path) && !session.documents.has(path);
      for (const [run, diagnostics] of this.passing) if (diagnostics.some(isStale)) this.passing.delete(run);
      this.schedule();
    });
  }

  /** Shows the findings of a run (ShellCheck, a dry run) on the present text, in place of its last, until the next edit. */
  showUntilEdit(run: string, diagnostics: readonly Diagnostic[]): void {
    this.passing.set(run, diagnostics);
    this.passingIn = this.session.workspace.separateSnapshot();
    this.schedule();
  }

  /** All that is shown in a file. */
  diagnosticsIn(view: View, path: string): Diagnostic[] {
    const passing = [...this.passing.values()].flat().filter(({ location }) => location.path === path);
    return [
      ...view.snapshot.encodingFaults(path),
      ...view.snapshot.diagnostics(path),
      ...faultsOfTestFile(view.snapshot, path),
      ...passing,
    ];
  }

  showClosed(view: View, path: string): void {
    this.background.add(path);
    this.send(view, path, this.diagnosticsIn(view, path));
  }

  hideClosed(view: View, path: string): void {
    this.background.delete(path);
    if (!this.foreground.has(path)) this.send(view, path, []);
  }

  private forgetRuns(): void {
    this.passing.clear();
    this.passingIn = undefined;
  }

  private schedule(): void {
    const waiting = this.turnsLeft > 0;
    this.turnsLeft = QUIET_TURNS;
    const { host } = this.session;
    const turn = () => {
      if (--this.turnsLeft > 0) return host.nextTurn(turn);
      this.publishOpenBots();
    };
    if (!waiting) host.nextTurn(turn);
  }

  private publishOpenBots(): void {
    const view = this.session.view();
    const open = [...this.edited, ...this.session.documents.keys()].filter((path) => this.session.documents.has(path));
    const passing = [...this.passing.values()].flat().map(({ location }) => location.path);
    const shown = new Set<string>();
    for (const root of new Set([...open, ...passing])) {
      try {
        for (const path of view.snapshot.filesReportedWith(root).filter((path) => !shown.has(path))) {
          shown.add(path);
          this.send(view, path, this.diagnosticsIn(view, path));
        }
      } catch (error) {
        this.session.log(`Checking ${root} failed`, error);
      }
    }
    for (const path of this.foreground) if (!shown.has(path) && !this.background.has(path)) this.send(view, path, []);
    this.foreground = shown;
    this.edited.clear();
  }

  private send(view: View, path: string, found: readonly Diagnostic[]): void {
    const version = view.version(path);
    const earlier = this.sent.get(path);
    // What is the same object again need not be serialized again.
    const shown = gravestOf(found).map((diagnostic, index) => {
      const before = earlier?.diagnostics[index];
      return before && isShownAs(view, diagnostic, before) ? before : toLspDiagnostic(view, diagnostic);
    });
    const isUnchanged = alike(shown, earlier?.diagnostics ?? []);
    const diagnostics = (isUnchanged && earlier?.diagnostics) || shown;
    const uri = version === undefined ? (earlier?.uri ?? view.uri(path)) : view.uri(path);
    const answersEdit = version !== undefined && this.edited.has(path);
    if (version === undefined && diagnostics.length === 0) this.sent.delete(path);
    else this.sent.set(path, { uri, diagnostics });
    if (!answersEdit && isUnchanged) return;
    const failed = (error: unknown) => this.session.log("Diagnostics were not sent", error);
    this.session.connection.sendDiagnostics({ uri, version, diagnostics }).catch(failed);
  }
}

function gravestOf(diagnostics: readonly Diagnostic[]): readonly Diagnostic[] {
  if (diagnostics.length <= MAX_DIAGNOSTICS_IN_FILE) return diagnostics;
  const rank = ({ severity }: Diagnostic) => SEVERITIES.indexOf(severity);
  return diagnostics.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_DIAGNOSTICS_IN_FILE);
}

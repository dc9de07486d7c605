import type { Disk } from "../analysis/disk";
import type { ShellCheck } from "../analysis/shellcheck";
import type { ShellChecker } from "../shell/verdict";
import type { Stamp } from "./documents/followed-disk";

/** What the server needs from where it runs: Node, or a browser's worker. */
export interface ServerHost {
  readonly disk: Disk;
  /** With it, the server looks for changes on the disk by itself. */
  readonly stampOf?: Stamp;
  /** The path of the shipped `docs/pitfalls.md`. */
  readonly pitfallsPage?: string;
  /** Calls back once the messages that have already arrived have had a turn. */
  nextTurn(callback: () => void): void;
  /** Ends the process, which an editor then starts again. */
  exit?(): void;
  /** Absent where no program can be started. None is ever taken from the untrusted folders. */
  readonly programs?: {
    shellChecker(untrusted: readonly string[]): ShellChecker;
    /** Undefined if it is not installed. */
    shellCheck(untrusted: readonly string[]): ShellCheck | undefined;
  };
}

import { LRUCache } from "lru-cache";
import type { Disk } from "./disk";
import { FileCache } from "./file-cache";
import type { FaultLog } from "./findings";
import { type Shared, Snapshot } from "./snapshot";

const UNITS_KEPT = 16;

/** The one thing that changes: the disk, and the unsaved buffers that win over it. */
export class Workspace {
  private readonly shared: Shared;
  private readonly buffers = new Map<string, string>();
  private current: Snapshot | undefined;

  constructor(disk: Disk, log: FaultLog) {
    this.shared = { files: new FileCache(disk), analyses: new LRUCache({ max: UNITS_KEPT }), log };
  }

  /** Opens a buffer, or changes its text. */
  setText(path: string, text: string): void {
    this.buffers.set(path, text);
    this.current = undefined;
  }

  /** Drops a buffer, and what was cached for its file. */
  close(path: string): void {
    this.buffers.delete(path);
    this.shared.files.release(path);
    this.shared.analyses.delete(path);
    this.current = undefined;
  }

  /** Files are read again when next needed. Those that come back the same are not analysed again. */
  diskChanged(): void {
    this.shared.files.forgetDisk();
    this.current = undefined;
  }

  snapshot(): Snapshot {
    return (this.current ??= this.separateSnapshot());
  }

  /** For a pass over many files: a snapshot holds on to every unit that it has been asked about. */
  separateSnapshot(): Snapshot {
    return new Snapshot(this.shared, new Map(this.buffers));
  }
}

import { LRUCache } from "lru-cache";
import { Draft } from "../text/draft";
import type { Disk } from "./disk";
import { FileCache } from "./file-cache";
import type { FaultLog } from "./findings";
import { type Shared, Snapshot } from "./snapshot";
import { UnitAnalysis } from "./unit-analysis";

const UNITS_KEPT = 16;
/** One to note what each fact reads, and one to learn its topics. */
const PASSES_TO_SETTLE = 2;

/** The one thing that changes: the disk, and the unsaved buffers that win over it. */
export class Workspace {
  private readonly shared: Shared;
  private readonly buffers = new Map<string, Draft>();
  private current: Snapshot | undefined;

  constructor(disk: Disk, log: FaultLog) {
    this.shared = { files: new FileCache(disk), analyses: new LRUCache({ max: UNITS_KEPT }), log };
  }

  /** Opens a buffer, or changes its text. */
  setText(path: string, text: string | Draft): void {
    this.buffers.set(path, Draft.of(text));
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

  /** An edit to this file would run every check again. */
  isUnprepared(path: string): boolean {
    return this.unpreparedUnitsOf(path).length > 0;
  }

  /** Does now what the first edit to a file would have to do. Its findings stay as they are. */
  prepareForEdits(path: string): void {
    const { analyses, log } = this.shared;
    for (const first of this.unpreparedUnitsOf(path)) {
      const main = first.unit.main.path;
      let analysis: UnitAnalysis | undefined = first;
      for (let pass = 0; pass < PASSES_TO_SETTLE && analysis; pass++) {
        analysis = UnitAnalysis.of(this.snapshot(), main, log, analysis, false);
        analysis?.diagnostics();
      }
      analyses.set(main, analysis);
    }
    this.current = undefined;
  }

  private unpreparedUnitsOf(path: string): UnitAnalysis[] {
    return this.snapshot()
      .analysesOf(path)
      .filter(({ unit }) => !unit.facts.isNoting);
  }

  snapshot(): Snapshot {
    return (this.current ??= this.separateSnapshot());
  }

  /** For a pass over many files: a snapshot holds on to every unit that it has been asked about. */
  separateSnapshot(): Snapshot {
    return new Snapshot(this.shared, new Map(this.buffers));
  }
}

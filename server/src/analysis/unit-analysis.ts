import { Lineage } from "../model/facts";
import { isUnreadable } from "../model/sources";
import { Unit } from "../model/unit";
import { groupBy } from "../text/collections";
import { lazy } from "../text/memo";
import type { Diagnostic } from "./diagnostic";
import { type FaultLog, findingsIn } from "./findings";
import { Merger } from "./merge";
import { afterSuppression } from "./silence";
import { type TextSources, TrackedSources } from "./tracked-sources";

/** A unit and its diagnostics. It serves every snapshot in which the files that it read are the same. */
export class UnitAnalysis {
  /** Before config and suppression. */
  readonly diagnostics = lazy(() => this.merger.merge(this.unit, findingsIn(this.unit, this.log)));

  private readonly byPath = lazy(() =>
    groupBy(afterSuppression(this.unit, this.diagnostics()), ({ location }) => location.path),
  );

  private constructor(
    readonly unit: Unit,
    private readonly sources: TrackedSources,
    private readonly log: FaultLog,
    private readonly lineage: Lineage,
    private readonly merger: Merger,
  ) {}

  /** It takes over from an earlier version all that still holds. */
  static of(
    files: TextSources,
    mainPath: string,
    log: FaultLog,
    earlier: UnitAnalysis | undefined,
    isFork: boolean,
  ): UnitAnalysis | undefined {
    const sources = new TrackedSources(files);
    const main = sources.source(mainPath);
    if (isUnreadable(main)) return undefined;
    const unit = new Unit(sources, main, earlier && { earlier: earlier.unit, lineage: earlier.lineage, isFork });
    return new UnitAnalysis(unit, sources, log, earlier?.lineage ?? new Lineage(), earlier?.merger ?? new Merger());
  }

  /** Every file that it has read is the same there. If so, its later reads go there. */
  holdsIn(files: TextSources): boolean {
    return this.sources.moveTo(files);
  }

  /** The files that it reads and the folders that it lists. Some are read only by a check. */
  get pathsRead(): string[] {
    this.diagnostics();
    return this.sources.paths;
  }

  /** The unit's `.bot` files, and any other file with a finding. */
  get reportedPaths(): string[] {
    return [...new Set([...this.unit.files.map(({ path }) => path), ...this.byPath().keys()])];
  }

  /** Less those that a comment silences. */
  diagnosticsIn(path: string): readonly Diagnostic[] {
    return this.byPath().get(path) ?? [];
  }
}

import { isUnreadable } from "../model/sources";
import { Unit } from "../model/unit";
import { groupBy } from "../text/collections";
import { lazy } from "../text/lazy";
import type { Diagnostic } from "./diagnostic";
import { type FaultLog, findingsIn } from "./findings";
import { mergeFindings } from "./merge";
import { afterSuppression } from "./silence";
import { type TextSources, TrackedSources } from "./tracked-sources";

/** A unit and its diagnostics. It serves every snapshot in which the files that it read are the same. */
export class UnitAnalysis {
  /** Before config and suppression. */
  readonly diagnostics = lazy(() => {
    this.lastChecked = this.unit;
    return mergeFindings(this.unit, findingsIn(this.unit, this.log));
  });

  private readonly byPath = lazy(() =>
    groupBy(afterSuppression(this.unit, this.diagnostics()), ({ location }) => location.path),
  );

  private constructor(
    readonly unit: Unit,
    private readonly sources: TrackedSources,
    private readonly log: FaultLog,
    /** Of this revision and those before it. One that was never checked has few results for the next to reuse. */
    private lastChecked: Unit | undefined,
  ) {}

  /** It reuses all that still holds of an earlier analysis. */
  static of(files: TextSources, mainPath: string, log: FaultLog, earlier?: UnitAnalysis): UnitAnalysis | undefined {
    const sources = new TrackedSources(files);
    const main = sources.source(mainPath);
    if (isUnreadable(main)) return undefined;
    const unit = Unit.of(sources, main, earlier?.lastChecked ?? earlier?.unit);
    return new UnitAnalysis(unit, sources, log, earlier?.lastChecked);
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

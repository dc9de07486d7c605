import type { LRUCache } from "lru-cache";
import { basename, join } from "pathe";
import { mainFilesOf } from "../model/imports";
import { type FolderEntry, foldersAbove, isUnreadable, type Unreadable } from "../model/sources";
import type { Unit } from "../model/unit";
import type { SourceFile } from "../syntax/source-file";
import { getOrAdd, groupBy } from "../text/collections";
import { applyEdits, type Edit, type FileEdits, type TextEdit } from "../text/edits";
import { lineEndingAt, LineIndex } from "../text/line-index";
import type { MappedText } from "../text/mapped-text";
import { type Config, CONFIG_NAME, configFor, isExcluded, levelOf } from "./config";
import { belowRequiredGrade } from "./required-grade";
import { type Diagnostic, inFileOrder, locateIn } from "./diagnostic";
import { byName } from "./disk";
import type { FileCache } from "./file-cache";
import { configFaults, unreadableBot } from "./file-faults";
import type { FaultLog } from "./findings";
import type { TextSources } from "./tracked-sources";
import { UnitAnalysis } from "./unit-analysis";

export interface Shared {
  readonly files: FileCache;
  /** The latest analysis of each main file. */
  readonly analyses: LRUCache<string, UnitAnalysis>;
  readonly log: FaultLog;
}

/** A file of any other name that no bot reads is taken for a bot: an untitled buffer, say. */
const NEVER_A_BOT = /\.(md|ya?ml)$/;

/** The workspace at one moment. Everything that it answers is computed on demand, and once. */
export class Snapshot implements TextSources {
  private readonly analysesByMain = new Map<string, UnitAnalysis | undefined>();
  private readonly analysesByPath = new Map<string, readonly UnitAnalysis[]>();
  private readonly shown = new Map<string, readonly Diagnostic[]>();
  private readonly sourcesAside = new Map<string, SourceFile>();
  private readonly configs = new Map<string, Config | undefined>();
  private readonly lineIndexes = new Map<string, LineIndex>();

  constructor(
    private readonly shared: Shared,
    /** Unsaved text, by path. */
    private readonly buffers: ReadonlyMap<string, string>,
    private readonly isFork = false,
  ) {}

  text(path: string): string | Unreadable {
    return this.buffers.get(path) ?? this.shared.files.read(path);
  }

  source(path: string): SourceFile | Unreadable {
    const text = this.text(path);
    if (isUnreadable(text)) return text;
    const { files } = this.shared;
    if (!this.isFork || !this.buffers.has(path)) return files.source(path, text);
    return getOrAdd(this.sourcesAside, path, () => files.sourceAside(path, text));
  }

  document(path: string): MappedText | Unreadable {
    const text = this.text(path);
    return isUnreadable(text) ? text : this.shared.files.document(path, text);
  }

  list(folder: string): readonly FolderEntry[] {
    const saved = this.shared.files.list(folder);
    const unsaved = [...this.buffers.keys()]
      .filter((path) => foldersAbove(path)[0] === folder && !saved.some(({ name }) => name === basename(path)))
      .map((path): FolderEntry => ({ name: basename(path), kind: "file", link: false }));
    return unsaved.length === 0 ? saved : [...saved, ...unsaved].sort(byName);
  }

  realPath(path: string): string {
    return this.shared.files.realPath(path);
  }

  /** A file that cannot be read has one empty line. */
  lines(path: string): LineIndex {
    return getOrAdd(this.lineIndexes, path, () => new LineIndex(this.textOrNone(path)));
  }

  /** The unit that a file is part of: for a fragment that several bots import, the first. */
  unitOf(path: string): Unit | undefined {
    return this.analysesOf(path)[0]?.unit;
  }

  unitsOf(path: string): Unit[] {
    return this.analysesOf(path).map(({ unit }) => unit);
  }

  analysesOf(path: string): readonly UnitAnalysis[] {
    return getOrAdd(this.analysesByPath, path, () => {
      const readers = path.endsWith(".bot") ? [] : this.readersOf(path);
      if (readers.length > 0 || NEVER_A_BOT.test(path)) return readers;
      return this.mainsOf(path).flatMap((main) => this.analyse(main) ?? []);
    });
  }

  /** What to show in a file. */
  diagnostics(path: string): readonly Diagnostic[] {
    return getOrAdd(this.shown, path, () => this.configured(path, this.found(path)).sort(inFileOrder));
  }

  /** An editor decodes the file that it opens, so its text does not show that the engine refuses the saved bytes. */
  encodingFaults(path: string): Diagnostic[] {
    const saved = path.endsWith(".bot") && this.buffers.has(path) && this.shared.files.read(path);
    return isUnreadable(saved) && saved.problem === "encoding" ? this.configured(path, unreadableBot(path, saved)) : [];
  }

  /** Findings in a file, at the levels that its config gives them. */
  configured(path: string, diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const config = diagnostics.length > 0 ? this.configOf(path) : undefined;
    if (!config) return [...diagnostics];
    if (isExcluded(config, path)) return [];
    return diagnostics.flatMap((diagnostic) => {
      const severity = levelOf(config, diagnostic.code);
      return severity === "off" ? [] : [severity ? { ...diagnostic, severity } : diagnostic];
    });
  }

  /** A file, then the others whose findings go with it: the rest of its bot, and its config if that is wrong. */
  filesReportedWith(path: string): string[] {
    const config = this.configOf(path);
    const others = this.analysesOf(path).flatMap(({ reportedPaths }) => reportedPaths);
    return [...new Set([path, ...others, ...(config?.faults.length ? [config.path] : [])])];
  }

  /** Edits to sites of this snapshot, as offsets, with each file's own line endings. */
  resolve(unit: Unit | undefined, edits: readonly Edit[]): FileEdits {
    const resolved = new Map<string, TextEdit[]>();
    for (const { at, text } of edits) {
      const { path, start, end } = locateIn(unit, at);
      const ending = text.includes("\n") ? lineEndingAt(this.textOrNone(path), start) : "\n";
      getOrAdd(resolved, path, () => []).push({ start, end, text: text.replace(/\r?\n/g, ending) });
    }
    return resolved;
  }

  /** The workspace as it would be after some edits. It shares the caches, so only what they touch is read again. */
  fork(edits: FileEdits): Snapshot {
    const buffers = new Map(this.buffers);
    for (const [path, changes] of edits) buffers.set(path, applyEdits(this.textOrNone(path), changes));
    return new Snapshot(this.shared, buffers, true);
  }

  private textOrNone(path: string): string {
    const text = this.text(path);
    return isUnreadable(text) ? "" : text;
  }

  private configOf(path: string): Config | undefined {
    return getOrAdd(this.configs, path, () => configFor(this, path));
  }

  private found(path: string): readonly Diagnostic[] {
    if (path.endsWith(`/${CONFIG_NAME}`)) return configFaults(this.configOf(path), path);
    const text = this.text(path);
    if (isUnreadable(text) && path.endsWith(".bot")) return unreadableBot(path, text);

    // Of a fragment that several bots share: each fault once, and nothing dimmed that one of them needs.
    const lists = this.analysesOf(path).map((analysis) => [
      ...analysis.diagnosticsIn(path),
      // No comment in the bot can lower the floor.
      ...belowRequiredGrade(analysis.unit, this.configOf(path)?.gate).filter(({ location }) => location.path === path),
    ]);
    if (lists.length < 2) return lists[0] ?? [];
    const byPlace = groupBy(lists.flat(), ({ code, location }) => `${code} ${location.start} ${location.end}`);
    return [...byPlace.values()]
      .filter((same) => !same[0].unnecessary || same.length >= lists.length)
      .map(([first]) => first);
  }

  private mainsOf(path: string): string[] {
    const mains = mainFilesOf(this, path);
    return mains.length > 0 ? mains.map((main) => main.path) : [path];
  }

  /** The bots that read a prompt, an include or a manifest: of those analysed so far, or else the bundle around it. */
  private readersOf(path: string): UnitAnalysis[] {
    const reads = (analysis: UnitAnalysis | undefined): analysis is UnitAnalysis =>
      analysis?.pathsRead.includes(path) ?? false;
    const known = [...this.analysesByMain.values()].filter(reads);
    if (known.length > 0 || !NEVER_A_BOT.test(path)) return known;
    for (const folder of foldersAbove(path)) {
      const bundle = this.analyse(join(folder, "main.bot"));
      if (bundle) return [bundle].filter(reads);
    }
    return [];
  }

  private analyse(main: string): UnitAnalysis | undefined {
    return getOrAdd(this.analysesByMain, main, () => {
      const { analyses, log } = this.shared;
      const earlier = analyses.get(main);
      if (earlier?.holdsIn(this)) return earlier;
      const analysis = UnitAnalysis.of(this, main, log, earlier);
      if (!this.isFork) analyses.set(main, analysis);
      return analysis;
    });
  }
}

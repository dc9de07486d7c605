import { LRUCache } from "lru-cache";
import type { FolderEntry, Unreadable } from "../model/sources";
import type { SourceFile } from "../syntax/source-file";
import { SourceReader } from "../syntax/source-reader";
import { MappedText } from "../text/mapped-text";
import type { Disk } from "./disk";

/** Each cache holds about this many characters, and always the file in use, however large. */
const CHARACTERS_KEPT = 2_000_000;
const CHARACTERS_PER_ENTRY = 200;
const TREES_KEPT = 8;

function cacheOf<Value extends object | string>(charactersOf: (value: Value) => number) {
  return new LRUCache<string, Value>({
    maxSize: CHARACTERS_KEPT,
    sizeCalculation: (value) => Math.min(CHARACTERS_PER_ENTRY + charactersOf(value), CHARACTERS_KEPT / 4),
  });
}

function cached<Value extends object | string>(
  cache: LRUCache<string, Value>,
  path: string,
  load: () => Value,
  isCurrent: (value: Value) => boolean = () => true,
): Value {
  const known = cache.get(path);
  if (known !== undefined && isCurrent(known)) return known;
  const value = load();
  cache.set(path, value);
  return value;
}

/** What all snapshots share: the disk as last read, and each file as last parsed. */
export class FileCache implements Disk {
  private readonly texts = cacheOf<string | Unreadable>((text) => (typeof text === "string" ? text.length : 0));
  private readonly listings = cacheOf<readonly FolderEntry[]>((entries) => entries.length * 20);
  private readonly realPaths = cacheOf<string>(() => 0);
  private readonly sources = cacheOf<SourceFile>(({ text }) => text.length);
  private readonly documents = cacheOf<MappedText>(({ text }) => text.length);
  private readonly readers = new LRUCache<string, SourceReader>({
    max: TREES_KEPT,
    dispose: (reader) => reader.dispose(),
  });

  constructor(private readonly disk: Disk) {}

  read(path: string): string | Unreadable {
    return cached(this.texts, path, () => this.disk.read(path));
  }

  list(folder: string): readonly FolderEntry[] {
    return cached(this.listings, folder, () => this.disk.list(folder));
  }

  realPath(path: string): string {
    return cached(this.realPaths, path, () => this.disk.realPath(path));
  }

  source(path: string, text: string): SourceFile {
    const read = () => this.readerOf(path).read(text);
    return cached(this.sources, path, read, (known) => known.text === text);
  }

  /** For a fork, whose text must not take the place of the one that is being edited. */
  sourceAside(path: string, text: string): SourceFile {
    const known = this.sources.get(path);
    return known?.text === text ? known : this.readerOf(path).readAside(text);
  }

  document(path: string, text: string): MappedText {
    const wrap = () => MappedText.detached(text, path);
    return cached(this.documents, path, wrap, (document) => document.text === text);
  }

  forgetDisk(): void {
    for (const cache of [this.texts, this.listings, this.realPaths]) cache.clear();
  }

  release(path: string): void {
    for (const cache of [this.texts, this.sources, this.documents, this.readers]) cache.delete(path);
  }

  private readerOf(path: string): SourceReader {
    return cached(this.readers, path, () => new SourceReader(path));
  }
}

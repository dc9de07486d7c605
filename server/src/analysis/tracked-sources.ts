import { type FolderEntry, isUnreadable, type Sources, type Unreadable } from "../model/sources";
import type { SourceFile } from "../syntax/source-file";
import type { MappedText } from "../text/mapped-text";

export interface TextSources extends Sources {
  text(path: string): string | Unreadable;
}

const fingerprint = (text: string | Unreadable) => (isUnreadable(text) ? `\0${text.reason}` : text);
const namesOf = (entries: readonly FolderEntry[]) => entries.map(({ name, kind }) => `${kind} ${name}`).join("/");

/** Records all that a unit reads, so that a later snapshot can tell whether the unit still holds. */
export class TrackedSources implements Sources {
  private readonly texts = new Map<string, string>();
  private readonly listings = new Map<string, string>();
  private readonly realPaths = new Map<string, string>();

  constructor(private current: TextSources) {}

  source(path: string): SourceFile | Unreadable {
    this.texts.set(path, fingerprint(this.current.text(path)));
    return this.current.source(path);
  }

  document(path: string): MappedText | Unreadable {
    this.texts.set(path, fingerprint(this.current.text(path)));
    return this.current.document(path);
  }

  list(folder: string): readonly FolderEntry[] {
    const entries = this.current.list(folder);
    this.listings.set(folder, namesOf(entries));
    return entries;
  }

  realPath(path: string): string {
    const real = this.current.realPath(path);
    this.realPaths.set(path, real);
    return real;
  }

  /** The files read and the folders listed. */
  get paths(): string[] {
    return [...this.texts.keys(), ...this.listings.keys()];
  }

  /** If all that was read is the same there, later reads go there too. */
  moveTo(next: TextSources): boolean {
    if (next === this.current) return true;
    for (const [path, text] of this.texts) if (fingerprint(next.text(path)) !== text) return false;
    for (const [folder, names] of this.listings) if (namesOf(next.list(folder)) !== names) return false;
    for (const [path, real] of this.realPaths) if (next.realPath(path) !== real) return false;
    this.current = next;
    return true;
  }
}

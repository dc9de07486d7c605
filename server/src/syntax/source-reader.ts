import { getOrAdd } from "../text/memo";
import type { Profile } from "./ast";
import { FileBuilder } from "./file-builder";
import { readHead } from "./head";
import { IncrementalTree } from "./incremental-tree";
import { parsable } from "./parse-node";
import { Pieces } from "./pieces";
import type { SourceFile } from "./source-file";
import { mergeConflict, refusalOf } from "./unreadable-file";

/**
 * Reads the versions of one file. Whatever has the text that it had in a recent version is the same object again,
 * and every `SourceFile` stays true to its own version.
 */
export class SourceReader {
  private readonly tree = new IncrementalTree("bot");
  private readonly pieces = new Map<Profile, Pieces>();
  private last?: SourceFile;

  constructor(readonly path: string) {}

  read(text: string): SourceFile {
    if (this.last?.text !== text) this.last = this.readAnew(text, this.tree);
    return this.last;
  }

  /** Reads a text that is only being tried. The next `read` still starts from the last one's tree, which is nearer. */
  readAside(text: string): SourceFile {
    const tree = this.tree.copy();
    try {
      return this.readAnew(text, tree);
    } finally {
      tree.dispose();
    }
  }

  /** Frees the tree. The reader still works afterwards, and starts afresh. */
  dispose(): void {
    this.tree.dispose();
    this.pieces.clear();
    this.last = undefined;
  }

  private readAnew(text: string, tree: IncrementalTree): SourceFile {
    const anchor = { path: this.path, text };
    const head = readHead(text);
    const pieces = getOrAdd(this.pieces, head.profile, () => new Pieces(this.path, head.profile));
    const builder = () => new FileBuilder(anchor, head, pieces);
    const refusal = refusalOf(anchor);
    if (refusal) return builder().refuse(refusal);

    const root = tree.update(parsable(text)).rootNode;
    pieces.startRound();
    const file = builder().build(root);
    const isInString = (offset: number) => root.descendantForIndex(offset, offset + 1)?.type === "text";
    const conflict = file.faults.length > 0 && text.includes("<<<<<<<") ? mergeConflict(anchor, isInString) : undefined;
    return conflict ? builder().refuse(conflict) : file;
  }
}

export function readSource(path: string, text: string): SourceFile {
  const reader = new SourceReader(path);
  try {
    return reader.read(text);
  } finally {
    reader.dispose();
  }
}

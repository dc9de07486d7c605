import { FileBuilder, type Workflows } from "./declarations/file-builder";
import { readHead } from "./declarations/head";
import { IncrementalTree } from "./tree/incremental-tree";
import { type Layout, layOut, layOutAround } from "./tree/layout";
import { parsable } from "./tree/parse-node";
import type { SourceFile } from "./source-file";
import { mergeConflict, refusalOf } from "./faults/unreadable-file";

interface Version {
  readonly file: SourceFile;
  /** Of a file that is not parsed, these are those of the version before. */
  readonly layout?: Layout;
  readonly workflows?: Workflows;
}

/**
 * Reads the versions of one file. Whatever has the text that it had in the last version is the same object again,
 * and every `SourceFile` stays true to its own version.
 */
export class SourceReader {
  /** For the first version, and for an edit whose reach is unknown, as in a string that is still open. */
  private readonly wholeTree = new IncrementalTree("bot");
  private last?: Version;

  constructor(readonly path: string) {}

  read(text: string): SourceFile {
    if (this.last?.file.text !== text) this.last = this.readAnew(text);
    return this.last.file;
  }

  /** Reads a text that is only being tried. The next `read` still starts from the last one. */
  readAside(text: string): SourceFile {
    return this.readAnew(text).file;
  }

  /** Frees the tree. The reader still works afterwards, and starts afresh. */
  dispose(): void {
    this.wholeTree.dispose();
    this.last = undefined;
  }

  private readAnew(text: string): Version {
    const { path, last } = this;
    const anchor = { path, text };
    const head = readHead(text);
    const refusal = refusalOf(anchor);
    if (refusal) return { ...last, file: new FileBuilder(anchor, head).refuse(refusal) };

    const old = last?.layout;
    const around = old?.profile === head.profile ? layOutAround(path, text, old) : undefined;
    const layout = around ?? layOut(path, text, head.profile, this.wholeTree, old);
    const builder = new FileBuilder(anchor, head, last?.workflows);
    const file = builder.build(layout);
    const isInString = (offset: number) =>
      this.wholeTree.update(parsable(text)).rootNode.descendantForIndex(offset, offset + 1)?.type === "text";
    const conflict = file.faults.length > 0 && text.includes("<<<<<<<") ? mergeConflict(anchor, isInString) : undefined;
    return {
      file: conflict ? new FileBuilder(anchor, head).refuse(conflict) : file,
      layout,
      workflows: builder.workflows,
    };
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

import { Draft } from "../text/draft";
import { FileBuilder, type Workflows } from "./declarations/file-builder";
import { type Head, headOf } from "./declarations/head";
import { IncrementalTree } from "./tree/incremental-tree";
import { type Layout, layOut, layOutAround, layOutQuickly } from "./tree/layout";
import { parsable } from "./tree/parse-node";
import type { SourceFile } from "./source-file";
import { mergeConflict, refusalOf, staysReadable } from "./faults/unreadable-file";

interface Version {
  readonly draft: Draft;
  readonly head: Head;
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
  /** Only for the texts that no quicker way can read, such as one with a string that is still open. */
  private readonly wholeTree = new IncrementalTree("bot");
  private last?: Version;

  constructor(readonly path: string) {}

  read(text: string | Draft): SourceFile {
    const draft = Draft.of(text);
    if (!this.last || !draft.equals(this.last.draft)) this.last = this.readAnew(draft);
    return this.last.file;
  }

  /** Reads a text that is only being tried. The next `read` still starts from the last one. */
  readAside(text: string | Draft): SourceFile {
    return this.readAnew(Draft.of(text)).file;
  }

  /** Frees the tree. The reader still works afterwards, and starts afresh. */
  dispose(): void {
    this.wholeTree.dispose();
    this.last = undefined;
  }

  private readAnew(draft: Draft): Version {
    const { text } = draft;
    const { path, last } = this;
    const anchor = { path, text };
    const head = headOf(draft, last);
    const refusal = last?.layout && staysReadable(draft, last.layout.draft) ? undefined : refusalOf(anchor);
    if (refusal) return { ...last, draft, head, file: new FileBuilder(anchor, head).refuse(refusal) };

    const old = last?.layout;
    const quick =
      old?.profile === head.profile ? layOutAround(path, draft, old) : layOutQuickly(path, text, head.profile);
    const layout = quick ?? layOut(path, text, head.profile, this.wholeTree, old);
    const builder = new FileBuilder(anchor, head, last?.workflows);
    const file = builder.build(layout);
    const isInString = (offset: number) =>
      this.wholeTree.update(parsable(text)).rootNode.descendantForIndex(offset, offset + 1)?.type === "text";
    const conflict = file.faults.length > 0 && text.includes("<<<<<<<") ? mergeConflict(anchor, isInString) : undefined;
    return {
      draft,
      head,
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

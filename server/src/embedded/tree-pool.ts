import type { Tree } from "web-tree-sitter";
import type { GrammarName } from "../syntax/tree/grammars";
import { IncrementalTree } from "../syntax/tree/incremental-tree";
import { difference } from "../text/edits";

const CAPACITY = 8;

interface Slot {
  readonly tree: IncrementalTree;
  readonly text: string;
}

/** The trees of the latest texts. A body has no identity across edits, so its old tree is found by likeness. */
export class TreePool {
  /** The least recently used comes first. */
  private readonly slots: Slot[] = [];

  constructor(private readonly grammar: GrammarName) {}

  /** The result is valid until the next call. */
  parse(text: string): Tree {
    const index = this.nearest(text) ?? (this.slots.length < CAPACITY ? this.slots.length : 0);
    const tree = this.slots.splice(index, 1)[0]?.tree ?? new IncrementalTree(this.grammar);
    this.slots.push({ tree, text });
    return tree.update(text);
  }

  /** The slot that shares the most with the text, if that is over half of it. */
  private nearest(text: string): number | undefined {
    let best: number | undefined;
    let fewestChanged = text.length / 2;
    this.slots.forEach((slot, index) => {
      const edit = difference(slot.text, text);
      const changed = Math.max(edit.end - edit.start, edit.text.length);
      if (changed < fewestChanged) [best, fewestChanged] = [index, changed];
    });
    return best;
  }
}

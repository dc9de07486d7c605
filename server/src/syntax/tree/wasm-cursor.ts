import type { Node } from "web-tree-sitter";

type CursorCall =
  | "new"
  | "delete"
  | "goto_first_child"
  | "goto_next_sibling"
  | "goto_parent"
  | "current_node_type_id"
  | "start_index"
  | "end_index";

/** Each takes the address of a tree, and works on the cursor in the runtime's transfer buffer. */
export type CursorCalls = Readonly<Record<`_ts_tree_cursor_${CursorCall}_wasm`, (tree: number) => number>>;

/**
 * As the library's `TreeCursor`, which copies its state in and out of wasm memory at every step. This one leaves it there,
 * so nothing else of the library may be called until it is deleted. It uses internals: check it when that is upgraded.
 */
export class WasmCursor {
  /** Of the node that it started at. */
  readonly firstType: string;
  private readonly tree: number;
  private readonly types: readonly string[];

  constructor(
    private readonly calls: CursorCalls,
    node: Node,
  ) {
    this.tree = (node.tree as unknown as readonly [number])[0];
    this.types = node.tree.language.types;
    // Asking for this leaves the node in the transfer buffer.
    this.firstType = node.type;
    calls._ts_tree_cursor_new_wasm(this.tree);
  }

  get nodeType(): string {
    return this.types[this.calls._ts_tree_cursor_current_node_type_id_wasm(this.tree)] || "ERROR";
  }

  get startIndex(): number {
    return this.calls._ts_tree_cursor_start_index_wasm(this.tree);
  }

  get endIndex(): number {
    return this.calls._ts_tree_cursor_end_index_wasm(this.tree);
  }

  gotoFirstChild(): boolean {
    return this.calls._ts_tree_cursor_goto_first_child_wasm(this.tree) === 1;
  }

  gotoNextSibling(): boolean {
    return this.calls._ts_tree_cursor_goto_next_sibling_wasm(this.tree) === 1;
  }

  gotoParent(): boolean {
    return this.calls._ts_tree_cursor_goto_parent_wasm(this.tree) === 1;
  }

  delete(): void {
    this.calls._ts_tree_cursor_delete_wasm(this.tree);
  }
}

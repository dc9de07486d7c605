import type { ValueEdit } from "./messages";
import { nodesApartIn, presetIn, type Rename, withEdits, withRenames } from "./values-text";

/** Text in the form of a values file: a file, or what a node had at one step of the workflow's dry run. */
export interface Base {
  readonly label: string;
  /** Of a file. */
  readonly uri?: string;
  read(): Promise<string>;
}

interface Edit extends ValueEdit {
  /** Absent if it is for the whole bot. */
  readonly node?: string;
}

const idOf = ({ node, keys }: Omit<Edit, "json">) => JSON.stringify([node, keys]);

const isPreset = ({ keys }: ValueEdit) => keys[0] === "preset";

/** Values that the author has chosen: edits, over a base. */
export class Values {
  private edits = new Map<string, Edit>();
  /** Those that the base does not know of yet. */
  private renames: Rename[] = [];
  /** As last read, so that it can be saved though its file has gone. */
  baseText = "";
  /** The nodes that have values of their own, as of the last reading. */
  private apart: readonly string[] = [];

  /** An edit of something that the bot has lost is left out, and is back if that is. */
  constructor(
    private readonly isLost: (section: string, name: string) => boolean,
    public base?: Base,
  ) {}

  /** The names of the values that are not saved. */
  get unsaved(): string[] {
    const typed = [...this.edits.values()].filter((edit) => !isPreset(edit));
    return typed.map(({ node, keys }) => keys.join(".") + (node === undefined ? "" : ` of ${node}`));
  }

  /** The nodes for which something of their own was typed. */
  get editedNodes(): string[] {
    return [...new Set(this.liveEdits().flatMap(({ node }) => node ?? []))];
  }

  /** The names of the edited values that a node sees. */
  editedFor(node: string): string[] {
    const seen = this.liveEdits().filter((edit) => !isPreset(edit) && edit.node === this.ownerOf(node, edit.keys));
    return seen.map(({ keys }) => keys.join("."));
  }

  edit(node: string, { keys, json }: ValueEdit): void {
    const edit = { node: this.ownerOf(node, keys), keys, json };
    this.edits.set(idOf(edit), edit);
  }

  reset(node: string, keys: readonly string[]): void {
    this.edits.delete(idOf({ node: this.ownerOf(node, keys), keys }));
  }

  rename(rename: Rename): void {
    const { section, from, to } = rename;
    if (this.base) this.renames.push(rename);
    const edits = [...this.edits.values()].map((edit) => {
      if (section === "nodes" && edit.node === from) return { ...edit, node: to };
      return edit.keys[0] === section && edit.keys[1] === from ? { ...edit, keys: edit.keys.with(1, to) } : edit;
    });
    this.edits = new Map(edits.map((edit) => [idOf(edit), edit]));
  }

  /** As a values file. The base is read anew, so the panel follows it too. */
  async text(): Promise<string> {
    this.baseText = (await this.base?.read()) ?? "";
    return this.laidOver(this.baseText);
  }

  /** The text of the base, with the renames and the edits. */
  laidOver(base: string): string {
    const text = withRenames(base, this.renames);
    this.apart = nodesApartIn(text);
    const isNeedless = (edit: Edit) => isPreset(edit) && edit.json === "null" && !presetIn(text, edit.node ?? "");
    const edits = this.liveEdits().filter((edit) => !isNeedless(edit));
    return withEdits(
      text,
      edits.map((edit) => ({ keys: this.keysInFile(edit), json: edit.json })),
    );
  }

  /** Call it as the text is taken for saving, and its result once a file holds that. What is typed between is kept. */
  beginSaving(): (file: Base) => void {
    const [edits, { length }] = [this.liveEdits(), this.renames];
    return (file) => {
      this.base = file;
      this.renames = this.renames.slice(length);
      for (const edit of edits) if (this.edits.get(idOf(edit)) === edit) this.edits.delete(idOf(edit));
    };
  }

  private liveEdits(): Edit[] {
    return [...this.edits.values()].filter(
      ({ node = "", keys: [section = "", name = ""] }) => !this.isLost("nodes", node) && !this.isLost(section, name),
    );
  }

  /** An input belongs to one node, and all other values to the whole bot, unless the node has its own. */
  private ownerOf(node: string, [section]: readonly string[]): string | undefined {
    return section === "input" || this.apart.includes(node) ? node : undefined;
  }

  private keysInFile({ node, keys }: Edit): readonly string[] {
    if (node === undefined) return keys;
    if (this.apart.includes(node)) return ["nodes", node, ...keys];
    return keys[0] === "input" ? ["inputs", node, ...keys.slice(1)] : keys;
  }
}

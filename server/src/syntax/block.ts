import type { EntrySpec, PropertySpec } from "./language";

/** The block whose lines are being read. */
export interface Block {
  /** As in `properties.json`. Empty below a key that it does not know. */
  readonly kind: string;
  readonly level: number;
}

/** What `properties.json` says of one line, if it knows the key. */
export type Spec = PropertySpec | EntrySpec | undefined;

export const takesEdges = ({ kind }: Block): boolean => kind === "workflow" || kind === "group";

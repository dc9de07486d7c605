/**
 * Where a value ends up. Whatever is not listed as something else is `unknown`.
 * - `printed`: written to stdout or stderr as it is.
 * - `data`: a path, a name or a message, which nothing reads as code.
 * - `emptiness`: only asked whether it is empty.
 * - `compared`: decides a branch.
 * - `parsed`: read again as code or as a format.
 */
export type UseKind = "printed" | "data" | "emptiness" | "compared" | "parsed" | "unknown";

export interface Use {
  readonly kind: UseKind;
  /** What takes the value, such as `ssh` or `json.loads`. */
  readonly by: string;
}

export const use = (kind: UseKind, by: string): Use[] => [{ kind, by }];

/** Text that writes JSON by hand, where a value's own double quotes may be wanted. */
export const HANDWRITTEN_JSON = /"\s*:|^\s*[[{]\s*(?:$|["%\\])/;

/** Follows each variable once. One that is reached again while it is being followed is not followed further. */
export class VariableUses {
  private readonly known = new Map<string, readonly Use[]>();
  private depth = 0;

  of(name: string, follow: () => readonly Use[]): readonly Use[] {
    const found = this.known.get(name) ?? (this.depth < LONGEST_CHAIN ? undefined : use("unknown", name));
    if (found) return found;
    this.known.set(name, use("unknown", name));
    this.depth++;
    const uses = [...new Map(follow().map((each) => [each.kind, each])).values()];
    this.depth--;
    this.known.set(name, uses);
    return uses;
  }
}

const LONGEST_CHAIN = 50;

import type { Anchor, Site } from "../text/site";
import type { Span } from "../text/span";
import type { Comment, Declaration, Import, Profile, SyntaxFault } from "./ast";

/** One version of one `.bot` file, read. It holds no tree-sitter object, so it needs no disposal. */
export interface SourceFile {
  readonly path: string;
  /** Offsets count every character, a leading BOM and CRs included. */
  readonly text: string;
  /** Covers the whole text, for sites that belong to no declaration. */
  readonly anchor: Anchor;
  readonly profile: Profile;
  /** The `dsl: N` line, if there is one where it counts. */
  readonly header?: Site;
  /** The `strict-escape` comment, if there is one where it counts. */
  readonly directive?: Site;
  readonly imports: readonly Import[];
  readonly declarations: readonly Declaration[];
  readonly comments: readonly Comment[];
  /** Those of the comments that start with `botwright:`. */
  readonly instructions: readonly Comment[];
  readonly faults: readonly SyntaxFault[];
  /** Some text could not be read as a declaration, so a name that seems undeclared may be declared there. */
  readonly hasUnreadText: boolean;
  /** Where a site of this version lies in its text. */
  locate(site: Site): Span;
}

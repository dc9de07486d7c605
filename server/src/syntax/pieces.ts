import type { Node } from "web-tree-sitter";
import type { Anchor, Site } from "../text/site";
import type { Span } from "../text/span";
import type { Profile, WorkflowDeclaration } from "./ast";
import { copyNode, type ParseNode } from "./parse-node";
import { readTopLevel, type TopLevel } from "./read-declarations";
import { isNonsense, type Members, readLines } from "./read-lines";
import { Reading } from "./reading";
import { TextCache } from "./text-cache";
import { type Trivia, triviaOf } from "./trivia";

/** Whole lines of a file that are read alone: a declaration, a member of a workflow, or the comments between two. */
export interface Piece<Content = unknown> extends Trivia {
  readonly content: Content;
  readonly reading: Readonly<Reading>;
  /** Its first line of code, with the lines below that. */
  readonly code?: Site;
  readonly isNonsense: boolean;
}

interface Workflow {
  readonly pieces: readonly Piece[];
  readonly declaration: WorkflowDeclaration;
}

/** The pieces of the recent versions of one file, under one profile, by their text. */
export class Pieces {
  private readonly topLevels = new TextCache<Piece<TopLevel>>();
  private readonly members = new TextCache<Piece<Members>>();
  private readonly gaps = new TextCache<Piece>();
  private readonly workflows = new TextCache<{ last?: Workflow }>();

  constructor(
    private readonly path: string,
    private readonly profile: Profile,
  ) {}

  startRound(): void {
    for (const cache of [this.topLevels, this.members, this.gaps, this.workflows]) cache.startRound();
  }

  /** A workflow is read without its body. */
  topLevel(text: string, { start, end }: Span, node: Node, withBody: boolean): Piece<TopLevel> {
    return this.topLevels.take(text.slice(start, end), (own) => {
      const line = copyNode(node, start, withBody);
      return this.read(own, [line], (reading) => readTopLevel(reading, line));
    });
  }

  member(text: string, { start, end }: Span, nodes: readonly Node[]): Piece<Members> {
    return this.members.take(text.slice(start, end), (own) => {
      const lines = nodes.map((node) => copyNode(node, start));
      return this.read(own, lines, (reading) => readLines(reading, lines, { kind: "workflow", level: 1 }));
    });
  }

  gap(text: string, { start, end }: Span): Piece {
    return this.gaps.take(text.slice(start, end), (own) => this.read(own, [], () => undefined));
  }

  /** The same object for as long as it is made of the same pieces. */
  workflow(source: string, pieces: readonly Piece[], create: () => WorkflowDeclaration): WorkflowDeclaration {
    const slot = this.workflows.take(source, () => ({}));
    if (!slot.last?.pieces.every((piece, index) => piece === pieces[index]))
      slot.last = { pieces, declaration: create() };
    return slot.last.declaration;
  }

  private read<Content>(
    text: string,
    lines: readonly ParseNode[],
    read: (reading: Reading) => Content,
  ): Piece<Content> {
    const anchor: Anchor = { path: this.path, text };
    const reading = new Reading(anchor, this.profile);
    const [first] = lines;
    return {
      content: read(reading),
      reading,
      code: first && reading.site(first),
      isNonsense: first !== undefined && isNonsense(first),
      ...triviaOf(anchor, lines),
    };
  }
}

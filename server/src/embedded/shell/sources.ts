import type { Shell } from "./shell";
import { type Piece, piecesOf, type Statement } from "./tree";
import { assignedValueOf } from "./variables";

/** What fills a piece of a word: the piece itself, or through one variable the pieces last assigned to it. */
export function fillersOf(shell: Shell, piece: Piece): readonly Piece[] {
  const assigned = piece.kind === "parameter" ? assignedValueOf(shell, piece) : undefined;
  return assigned ? piecesOf(assigned) : [piece];
}

/** The stages that a statement's output passes through, for each pipeline that may give it. */
function pipelinesEnding(statement: Statement | undefined): (readonly Statement[])[] {
  switch (statement?.kind) {
    case "command":
      return [[statement]];
    case "pipeline":
      return [statement.stages];
    case "and-or":
      return statement.operands.flatMap(pipelinesEnding);
    case "group":
    case "subshell":
      return pipelinesEnding(statement.body.statements.at(-1));
    default:
      return [];
  }
}

/** Those of `$( … )` or backticks. Any other piece has none. */
export const pipelinesIn = (piece: Piece): (readonly Statement[])[] =>
  piece.kind === "substitution" && !/^[<>]/.test(piece.opener) ? pipelinesEnding(piece.body.statements.at(-1)) : [];

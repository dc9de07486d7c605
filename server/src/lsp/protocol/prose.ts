/** Takes `TextDocumentPositionParams` for the start of a line, and answers whether a comment mark there would be text. */
export const IS_PROSE_REQUEST = "botwright/isProse";

/** The work of one reading. A command costs one step, and so does each stretch of text that it handles. */
export const MOST_STEPS = 40_000;

/** How many rounds of one loop are listed. The rest are shown as one more round, `maybe`. */
export const MOST_ROUNDS = 1000;

/** The same, for a `while` loop that something unknown may already have left. */
export const MOST_DOUBTFUL_ROUNDS = 12;

/** Commands within commands, counting function calls, `eval` and substitutions. */
export const MOST_DEPTH = 150;

/** The bytes of one value. */
export const MOST_BYTES = 1 << 21;

/** The words of one command, and the elements of one array. */
export const MOST_WORDS = 20_000;

/** Parentheses and braces open at once in a text that is parsed. The parser reads it again for each level. */
export const MOST_OPEN_BRACKETS = 200;

/** The engine's limit, in bytes of UTF-8. */
export const MAX_FILE_BYTES = 10 * 1024 * 1024;

/** Ours: more than a file of the largest size has, with lines as long as those of real bots. */
export const MAX_LINES = 250_000;

/** Ours, in UTF-16 units. */
export const MAX_LINE_LENGTH = 1_000_000;

/** The engine's limit on open indentation levels. The scanner holds the same number. */
export const MAX_LEVELS = 99;

/** Ours, on brackets open at once. The scanner holds the same number. */
export const MAX_BRACKETS = 64;

/** The engine's limit, in code points. */
export const MAX_NAME_LENGTH = 1024;

/** Syntax faults shown for one file. */
export const MAX_FAULTS = 100;

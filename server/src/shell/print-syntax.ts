// How `echo` and `printf` read their words. The shell model runs them on values, and the rules on text with holes.

export interface EchoOptions {
  /** How many of the words are options. */
  readonly count: number;
  readonly readsEscapes: boolean;
  readonly endsLine: boolean;
}

/** dash takes only a first `-n`, and always reads escapes. */
export function echoOptionsOf(words: readonly string[], bash: boolean): EchoOptions {
  const isOption = (word: string, index: number) => (bash ? /^-[neE]+$/.test(word) : word === "-n" && index === 0);
  const count = [...words, ""].findIndex((word, index) => !isOption(word, index));
  const options = words.slice(0, count).join("");
  return { count, readsEscapes: !bash || /e[^E]*$/.test(options), endsLine: !options.includes("n") };
}

/** `%%`, or a conversion with its flags, width, precision and letter. */
export const DIRECTIVE = /%%|%([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?(.?)/s;

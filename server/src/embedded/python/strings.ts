const ESCAPES: Readonly<Record<string, string>> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|(.))/gs;

/** The value of the text in a string literal with a prefix such as `rb`. Undefined where that takes a table of names. */
export function decodedString(source: string, prefix: string): string | undefined {
  const lines = source.replaceAll("\r\n", "\n");
  const text = /[ft]/.test(prefix) ? lines.replace(/([{}])\1/g, "$1") : lines;
  if (prefix.includes("r") || !text.includes("\\")) return text;
  if (/\\N/.test(text) || (prefix.includes("b") && /\\[0-7xuU]/.test(text))) return undefined;
  return text.replace(ESCAPE, (whole, octal?: string, byte?: string, unit?: string, point?: string, other = "") => {
    const hex = byte ?? unit ?? point;
    if (octal ?? hex) return String.fromCodePoint(octal ? parseInt(octal, 8) : parseInt(hex ?? "", 16));
    return ESCAPES[other as string] ?? whole;
  });
}

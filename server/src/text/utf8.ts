// The engine measures and orders strings by their UTF-8 bytes.

export const byteLength = (text: string): number => new TextEncoder().encode(text).length;

/** Byte order is code point order, which differs from JavaScript's above U+D7FF. */
export function compareBytes(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

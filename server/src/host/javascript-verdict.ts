import { compileFunction } from "node:vm";

/**
 * Whether V8 parses a text as the body of a function, which is how Node takes a CommonJS file. Like `sh -n`, it runs
 * nothing: the result is dropped uncalled. As an inner function the text is not even compiled, but it can then pass
 * with a `}` too many.
 */
export function parsesInV8(text: string): boolean {
  try {
    compileFunction(`function script() {${text}\n}`);
    return true;
  } catch {
    return false;
  }
}

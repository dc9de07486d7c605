import type { Site } from "./site";

/** A fault in what the user gave us. Its message is one line that names the cause, and is shown with no stack. */
export class InputError extends Error {
  override readonly name = "InputError";
  /** For a fault in a file: its place, and the message without that. */
  fault?: { readonly at: Site; readonly message: string };
}

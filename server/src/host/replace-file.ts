import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../text/input-error";
import { causeOf } from "./node-disk";

/**
 * Puts new text in a file, or leaves it as it was: the text goes to a sibling, which is then renamed over it.
 * A link stays a link, and the mode and owner are kept. Throws an `InputError` whose message is the cause.
 */
export function replaceFile(path: string, expected: string | Uint8Array, text: string): void {
  let temporary: string | undefined;
  try {
    const target = fs.realpathSync(path);
    const { mode, uid, gid } = fs.statSync(target);
    // A rename would get past a read-only mode, and root passes the access test.
    if ((mode & 0o222) === 0) throw new InputError("it is read-only");
    fs.accessSync(target, fs.constants.W_OK);

    const sibling = join(dirname(target), `.${basename(target).slice(0, 60)}.${process.pid}-${Date.now()}.tmp`);
    const descriptor = fs.openSync(sibling, "wx", 0o600);
    temporary = sibling;
    try {
      fs.writeFileSync(descriptor, text);
      if (process.getuid?.() === 0) fs.fchownSync(descriptor, uid, gid);
      fs.fchmodSync(descriptor, mode);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    if (!fs.readFileSync(target).equals(Buffer.from(expected)))
      throw new InputError("it has changed since it was read");
    fs.renameSync(sibling, target);
  } catch (error) {
    if (temporary) fs.rmSync(temporary, { force: true });
    throw error instanceof InputError ? error : new InputError(causeOf(error));
  }
}

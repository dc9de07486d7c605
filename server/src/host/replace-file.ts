import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../text/input-error";
import { causeOf } from "./node-disk";

type Content = string | Uint8Array;

export interface Replacement {
  readonly path: string;
  /** What the file held when it was read. */
  readonly before: Content;
  readonly after: Content;
}

/** Its message is the cause. */
export class NotReplaced extends InputError {
  constructor(
    readonly path: string,
    cause: string,
  ) {
    super(cause);
  }
}

/**
 * Puts new text in all of these files, or leaves them all as they were: each text goes to a sibling, and only then
 * are the siblings renamed over the files. A link stays a link, and the mode and owner are kept.
 */
export function replaceFiles(replacements: readonly Replacement[]): void {
  const siblings: string[] = [];
  const undoings: (() => void)[] = [];
  try {
    const staged = replacements.map(({ path, before, after }, index) =>
      blaming(path, () => {
        const target = fs.realpathSync(path);
        const next = writeBeside(target, after, siblings);
        // Written now, so that going back needs no room on the disk. The last file never goes back.
        const old = index < replacements.length - 1 ? writeBeside(target, before, siblings) : undefined;
        return { path, before, target, next, old };
      }),
    );
    for (const { path, before, target } of staged) {
      const isAsRead = blaming(path, () => fs.readFileSync(target).equals(Buffer.from(before)));
      if (!isAsRead) throw new NotReplaced(path, "it has changed since it was read");
    }
    for (const { path, target, next, old } of staged) {
      blaming(path, () => fs.renameSync(next, target));
      if (old) undoings.push(() => fs.renameSync(old, target));
    }
  } catch (error) {
    for (const undo of undoings) undo();
    throw error;
  } finally {
    for (const sibling of siblings) fs.rmSync(sibling, { force: true });
  }
}

function blaming<Result>(path: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw new NotReplaced(path, causeOf(error));
  }
}

/** Gives the path of the new file, which is in `made` from the moment that it exists. */
function writeBeside(target: string, content: Content, made: string[]): string {
  const { mode, uid, gid } = fs.statSync(target);
  // A rename would get past a read-only mode, and root passes the access test.
  if ((mode & 0o222) === 0) throw new InputError("it is read-only");
  fs.accessSync(target, fs.constants.W_OK);

  const sibling = join(dirname(target), `.${basename(target).slice(0, 60)}.${crypto.randomUUID()}.tmp`);
  const descriptor = fs.openSync(sibling, "wx", 0o600);
  made.push(sibling);
  try {
    fs.writeFileSync(descriptor, content);
    if (process.getuid?.() === 0) fs.fchownSync(descriptor, uid, gid);
    fs.fchmodSync(descriptor, mode);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
  return sibling;
}

import type { Publisher } from "../diagnostics/publisher";
import type { Session } from "../session";

const PAUSE_MS = 300;
/** A longer file would keep the server busy for seconds, and may only be there to be read. */
const LONGEST_PREPARED = 1_000_000;

/**
 * A unit's first analysis notes nothing for the next, which makes it quicker and the first keystroke slow. So once a bot
 * has been open for a moment with no edit, it is analysed again, and what the first analysis left behind is collected.
 */
export function prepareForTyping(session: Session, publisher: Publisher): void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  function prepare(path: string): void {
    try {
      session.workspace.prepareForEdits(path);
      session.host.collectGarbage?.();
    } catch (error) {
      session.log(`Checking ${path} failed`, error);
    }
  }

  session.edited.event(() => clearTimeout(timer));
  publisher.answered.event((path) => {
    clearTimeout(timer);
    const length = session.documents.get(path)?.draft.text.length ?? Infinity;
    if (length <= LONGEST_PREPARED && session.workspace.isUnprepared(path)) timer = setTimeout(prepare, PAUSE_MS, path);
  });
}

import type { Session } from "../session";

const PAUSE_MS = 200;

/** A client asks again by itself only for the file that is edited, but what it shows in one file also rests on others. */
export function refreshWhenStale(session: Session, what: "inlayHint" | "codeLens"): void {
  if (!session.client.capabilities.workspace?.[what]?.refreshSupport) return;
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function refresh(): Promise<void> {
    await session.connection.sendRequest(`workspace/${what}/refresh`);
  }

  function refreshSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => refresh().catch((error) => session.log(`The ${what} refresh failed`, error)), PAUSE_MS);
  }

  session.reconfigured.event(refreshSoon);
  session.shutDown.event(() => clearTimeout(timer));
  session.changedOnDisk.event(refreshSoon);
  session.edited.event((path) => {
    const othersOpen = session.documents.size - Number(session.documents.has(path));
    if (othersOpen > 0) refreshSoon();
  });
}

import { isInside, isUnreadable } from "../../model/sources";
import type { Session } from "../session";
import { pathOfUri } from "./uris";

/** An editor drops a BOM and evens out line ends as it opens a file. */
const asShown = (text: string) => text.replace(/^\uFEFF|\r/g, "");

/**
 * An editor may keep a document open long after its file was renamed or deleted, even with no tab. Its text would hide
 * a broken import, so it does not count until the file is back or is typed in. Unsaved work outlives a deletion.
 */
export function dropDeletedFiles(session: Session): void {
  const { connection, disk, documents, workspace, edited } = session;
  /** Of the open files that are on the disk. */
  const savedTexts = new Map<string, string>();
  const dropped = new Set<string>();

  function look(path: string, wasRenamed = false): void {
    const [buffer, before, now] = [documents.get(path)?.getText() ?? "", savedTexts.get(path), disk.read(path)];
    if (!isUnreadable(now) || now.problem !== "missing") {
      savedTexts.set(path, isUnreadable(now) ? buffer : now);
      if (dropped.delete(path)) workspace.setText(path, buffer);
    } else if (wasRenamed || (before !== undefined && asShown(before) === asShown(buffer))) {
      dropped.add(path);
      workspace.close(path);
    }
  }

  function lookUnder(place: string, wasRenamed?: boolean): void {
    for (const path of documents.keys()) if (isInside(place, path)) look(path, wasRenamed);
  }

  edited.event((path) => {
    const wasDropped = dropped.delete(path);
    if (wasDropped || !documents.has(path)) savedTexts.delete(path);
  });
  session.opened.event(look);
  session.saved.event(look);
  session.changedOnDisk.event(lookUnder);
  connection.workspace.onDidRenameFiles(({ files }) => {
    for (const { oldUri } of files) lookUnder(pathOfUri(oldUri), true);
    session.reportChanges(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri].map(pathOfUri)));
  });
}

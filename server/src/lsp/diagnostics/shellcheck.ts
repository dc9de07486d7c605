import { shellCheckFindings } from "../../analysis/shellcheck";
import type { Feature } from "../feature";

const RUN = "shellcheck";

/** Runs on save, never on a keystroke. Its findings stay until the next edit. */
export const shellCheckOnSave: Feature = (session, publisher) => {
  let edits = 0;
  const isOn = () => session.trusted && session.settings["shellcheck.enable"];

  async function check(path: string): Promise<void> {
    const shellCheck = isOn() ? session.host.programs?.shellCheck(session.untrustedFolders) : undefined;
    const snapshot = session.workspace.snapshot();
    const unit = shellCheck && snapshot.unitOf(path);
    if (!unit) return;
    const editsBefore = edits;
    const found = await shellCheckFindings(snapshot, unit, shellCheck);
    if (edits === editsBefore && isOn()) publisher.showUntilEdit(RUN, found);
  }

  session.edited.event(() => edits++);
  session.saved.event(
    (path) => void check(path).catch((error) => session.log(`ShellCheck did not check ${path}`, error)),
  );
  session.reconfigured.event(() => {
    if (!isOn()) publisher.showUntilEdit(RUN, []);
  });
  return {};
};

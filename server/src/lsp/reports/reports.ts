import { MessageType, type Position, ShowMessageNotification } from "vscode-languageserver";
import type { Place } from "../../dry-run/report";
import type { Unit } from "../../model/unit";
import { unlinked } from "../../text/escape";
import { InputError } from "../../text/input-error";
import type { Location } from "../../text/site";
import type { Session } from "../session";
import type { View } from "../documents/view";

// What the requests for a graph and for a dry run share.

/** The bot that a file is part of. Where several are, the first that `isWanted` accepts, or else the first of all. */
export function unitAt({ snapshot }: View, path: string, isWanted?: (unit: Unit) => boolean): Unit {
  const unit = (isWanted && snapshot.unitsOf(path).find(isWanted)) ?? snapshot.unitOf(path);
  if (!unit) throw new InputError(`${path} is not part of a bot that can be read.`);
  return unit;
}

/** A location as a report gives it, with its file called `name`. */
export function placeOf(view: View, location: Location, name = view.uri(location.path)): Place {
  const point = ({ line, character }: Position) => ({ line: line + 1, column: character + 1 });
  const { start, end } = view.range(location);
  return { path: name, range: { start: point(start), end: point(end) } };
}

/** Gives the message back, to be a command's result. Most editors drop that, so it is shown too. */
export async function showMessage({ connection }: Session, message: string): Promise<string> {
  await connection.sendNotification(ShowMessageNotification.type, {
    type: MessageType.Info,
    message: unlinked(message),
  });
  return message;
}

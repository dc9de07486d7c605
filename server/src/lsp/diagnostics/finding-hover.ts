import { explainFinding } from "../../features/finding-hover";
import { anchorOf } from "../../features/rule-page";
import { touches } from "../../text/span";
import type { Feature } from "../feature";
import { uriOfPath } from "../documents/uris";

export const findingHover: Feature = ({ isOwnClient, host }, publisher) => {
  const pageUrl = (id: string) =>
    isOwnClient
      ? `command:botwright.openPitfalls?${encodeURIComponent(JSON.stringify([id]))}`
      : host.pitfallsPage && `${uriOfPath(host.pitfallsPage)}#${anchorOf(id)}`;
  return {
    hover: (view, path, offset) =>
      publisher
        .diagnosticsIn(view, path)
        .filter(({ location }) => touches(location, { start: offset, end: offset }))
        .map((diagnostic) => ({
          markdown: explainFinding(diagnostic, view.snapshot.unitOf(path), pageUrl),
          location: diagnostic.location,
        })),
  };
};

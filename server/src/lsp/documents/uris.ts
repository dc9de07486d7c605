import { normalize } from "pathe";
import { URI } from "vscode-uri";

// The core knows only paths. A URI that is not `file:` gets a path under a root that no disk has.

const FOREIGN = /^\/@([^/@]+)@([^/@]*)@([^/@]*)(\/.*)$/;

export function pathOfUri(uri: string): string {
  const { scheme, authority, path, query, fsPath } = URI.parse(uri);
  if (scheme === "file") return pathOfFile(fsPath);
  const root = [scheme, authority, query].map((part) => `@${encodeURIComponent(part)}`).join("");
  return normalize(`/${root}/${path}`);
}

/** One spelling for each file: a capital drive letter, a server's name in small letters, and no `/` after a folder. */
const pathOfFile = (fsPath: string): string =>
  normalize(fsPath.replace(/^[a-z]:$/, "$&/"))
    .replace(/^\/\/[^/]+/, (server) => server.toLowerCase())
    .replace(/(?<!^|^[A-Z]:)\/$/, "");

export function uriOfPath(path: string): string {
  const [, scheme, authority = "", query = "", rest] = FOREIGN.exec(path) ?? [];
  if (!scheme) return URI.file(path).toString();
  const parts = { scheme, authority: decodeURIComponent(authority), query: decodeURIComponent(query), path: rest };
  return URI.from({ ...parts, scheme: decodeURIComponent(scheme) }).toString();
}

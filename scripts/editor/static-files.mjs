import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

/** Serves a folder on loopback, as the marketplace serves an extension to vscode.dev. */
export async function serveFolder(folder) {
  const server = createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url, "http://127.0.0.1");
      const body = await readFile(path.join(folder, path.posix.normalize(decodeURIComponent(pathname))));
      response.setHeader("Content-Type", pathname.endsWith(".js") ? "text/javascript" : "application/octet-stream");
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { port: server.address().port, stop: () => server.close().closeAllConnections() };
}

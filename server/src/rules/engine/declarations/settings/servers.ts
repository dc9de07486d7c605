import { setLine } from "../../../../model/settings";
import type { SettingDeclaration } from "../../../../syntax/ast";
import { propertyOf, textAt } from "../../../../syntax/properties";
import { listOf } from "../../../../text/words";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error } from "../../codes";
import { lacks, removal, setting } from "../lines";

const REMOTE = { needs: "url", refuses: ["command", "args"] };
const TRANSPORTS = new Map([
  ["stdio", { needs: "command", refuses: ["url"] }],
  ["http", REMOTE],
  ["sse", REMOTE],
]);

function checkServer(server: SettingDeclaration, report: EngineReport<"C025" | "C038">) {
  const { text: name, site: at } = server.name;
  const transport = textAt(server, "transport") ?? "";
  const { needs, refuses = [] } = TRANSPORTS.get(transport) ?? {};
  if (lacks(server, server.kind, "transport")) {
    const remedies = () => [setting(server, "transport", setLine(server, "url") ? "http" : "stdio")];
    report("C025", { at, message: `The server ${name} needs a transport: stdio, http or sse.`, remedies });
  } else if (needs && lacks(server, server.kind, needs)) {
    report("C025", { at, message: `The server ${name} uses ${transport}, so it needs a ${needs}:.` });
  }
  for (const line of refuses.flatMap((key) => setLine(server, key) ?? [])) {
    const message = `A server that uses ${transport} has no ${line.key.text}.`;
    report("C025", { at: line.key.site, message, remedies: () => [removal(line)] });
  }

  const auth = propertyOf(server, "auth");
  if (!auth || (textAt(auth, "type") || "oauth2") !== "oauth2") return;
  const missing = ["type", "auth_url", "token_url", "client_id"].filter((key) => lacks(auth, "auth", key));
  if (missing.length > 0)
    report("C038", { at: auth.key.site, message: `To sign in with oauth2, auth needs ${listOf(missing)}.` });
}

export const serverChecks = defineEngineCheck({
  codes: {
    C025: error("An `mcp_server` has no transport, or its `command:`, `args:` and `url:` do not suit the transport."),
    C038: error("Or `auth:` lacks its type, `auth_url:`, `token_url:` or `client_id:`."),
  },
  check(unit, report) {
    for (const server of unit.named("mcp_server").values()) checkServer(server, report);
  },
});

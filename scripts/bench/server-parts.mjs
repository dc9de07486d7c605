// What is measured over the protocol. Each part takes `{ ours, peers }` and gives rows.
import { withServer } from "./server.mjs";
import { median, repeat, timed } from "./statistics.mjs";
import { row } from "./table.mjs";

/** The most that an edit or a request may take, of the time of the faster peer's edit. */
const SHARE_OF_PEER = 1 / 6;
const EDITS = 100;
const PEER_EDITS = 20;
const REQUESTS = 30;
const STARTS = 5;
const LONG_SESSION = { edits: 10_000, opens: 500, rounds: 20 };

let wordsTyped = 0;

/** Types at an offset, and then takes it back. No text comes twice, so no cache has the answer. */
export async function typeAt(
  server,
  offset,
  count,
  step = (edit) => edit().then(() => performance.now() - server.sentAt),
) {
  let typed = "";
  const results = await repeat(count, () => {
    const end = offset + typed.length;
    typed = `x${(wordsTyped++).toString(36)}`;
    return step(() => server.replace(offset, end, typed));
  });
  await server.replace(offset, offset + typed.length, "");
  return results;
}

const lowest = (figures) => figures.toSorted(([, a], [, b]) => a - b)[0];
const forEach = (items, run) => repeat(items.length, (index) => run(items[index]));

/** The lower of the peers' figures, for `edit` (the median) and for `memory` (after those edits). */
async function bestOfPeers(peers) {
  const measured = await forEach(peers(), (peer) =>
    withServer(peer, async (server) => {
      const edit = median(await typeAt(server, peer.sites.string, PEER_EDITS));
      return { name: peer.name, edit, memory: await server.memory() };
    }),
  );
  const best = (figure) => lowest(measured.map((peer) => [peer.name, peer[figure]]));
  return { edit: best("edit"), memory: best("memory") };
}

/**
 * Hands over the peers' best figures and `beside(series)`, which runs a series of ours between two of the faster peer's, and gives our times with
 * the lower of the peer's two medians.
 * A shared machine changes speed from one second to the next, which a ratio should not show.
 */
async function withFasterPeer(peers, use) {
  const best = await bestOfPeers(peers);
  const [name] = best.edit;
  const subject = peers().find((peer) => peer.name === name);
  return withServer(subject, (peer) => {
    const sample = () => typeAt(peer, subject.sites.string, PEER_EDITS / 2);
    return use(async (series) => {
      const [before, times, after] = [await sample(), await series(), await sample()];
      return [times, [name, Math.min(median(before), median(after))]];
    }, best);
  });
}

export function edits({ ours, peers }) {
  const measure = (beside, best) => async (server) => {
    const rows = await forEach(Object.entries(ours.sites), async ([place, offset]) => {
      const [times, peer] = await beside(() => typeAt(server, offset, EDITS));
      return row(`Edit to diagnostics, ${place}`, median(times), peer, SHARE_OF_PEER);
    });
    const memory = row("Resident memory", await server.memory(), best.memory, 1, "MB");
    return [...rows, memory];
  };
  return withFasterPeer(peers, (beside, best) => withServer(ours, measure(beside, best)));
}

export async function start({ ours, peers }) {
  const subjects = [ours, ...peers()];
  const firstDiagnostics = (subject) => {
    const spawned = performance.now();
    return withServer(subject, () => performance.now() - spawned, { probed: false });
  };
  const rounds = await repeat(STARTS, () => forEach(subjects, firstDiagnostics));
  const [[, time], ...others] = subjects.map(({ name }, index) => [name, median(rounds.map((times) => times[index]))]);
  return [row("Spawn to first diagnostics", time, lowest(others), 1)];
}

export function requests({ ours, peers }) {
  const measure = (beside) => (server) => {
    const textDocument = { uri: server.uri };
    const position = server.positionAt(ours.reference);
    const atReference = () => ({ textDocument, position });
    const onFinding = (diagnostic) => ({
      textDocument,
      range: diagnostic.range,
      context: { diagnostics: [diagnostic] },
    });
    let turn = 0;
    const kinds = [
      ["Completion", "textDocument/completion", atReference],
      ["Hover", "textDocument/hover", atReference],
      ["Code actions", "textDocument/codeAction", (found) => onFinding(inTurn(found, turn++))],
      ["Node dry run", "botwright/dryRunNode", () => ({ ...textDocument, node: ours.tool })],
    ];
    return forEach(kinds, async ([name, method, paramsFor]) => {
      const step = async (edit) => {
        const params = paramsFor(await edit());
        return timed(async () => {
          if (!(await server.connection.sendRequest(method, params))) throw new Error(`${name} gave no answer.`);
        });
      };
      const [times, peer] = await beside(() => typeAt(server, ours.sites.prompt, REQUESTS, step));
      return row(name, median(times), peer, SHARE_OF_PEER);
    });
  };
  return withFasterPeer(peers, (beside) => withServer({ ...ours, trusted: false }, measure(beside)));
}

/** Spreads the requests over the findings. */
function inTurn(diagnostics, turn) {
  if (diagnostics.length === 0) throw new Error("The bot has no finding to ask code actions for.");
  return diagnostics[Math.floor((turn / REQUESTS) * diagnostics.length)];
}

export function endurance({ ours }) {
  const { edits, opens, rounds } = LONG_SESSION;
  const sites = Object.values(ours.sites);
  return withServer(ours, async (server) => {
    const round = async () => {
      await forEach(sites, (offset) => typeAt(server, offset, edits / rounds / sites.length));
      await repeat(opens / rounds, () => server.close().then(() => server.open()));
      return server.memory();
    };
    // Memory rises and falls between collections, so each end of the session is the median of three readings.
    const readings = await repeat(rounds + 3, round);
    const [before, after] = [readings.slice(0, 3), readings.slice(-3)].map(median);
    return [
      row("Resident memory after 10,000 edits and 500 opens and closes", after, ["before them", before], 1.1, "MB"),
    ];
  });
}

import { CapReached } from "./model/budget";
import { execute } from "./model/control";
import { Machine } from "./model/machine";
import { runParsed, runProcess, sourceOf } from "./model/scripts";
import { UNKNOWN } from "./model/values";
import { parseShell } from "./parse";
import type { ScriptReading, Shell, World } from "./types";

const BASH_OPTIONS = ["braceexpand", "patsub_replacement"];

/** What a shell would do with a text, as far as that can be known without running anything. */
export function readScript(text: string, shell: Shell, world: World): ScriptReading {
  const parsed = parseShell(text, shell);
  const source = sourceOf(text, parsed);
  const m = new Machine(shell, world, source, execute);
  const output = m.openBuffer();
  for (const [descriptor, stream] of (["file", output, "file"] as const).entries())
    m.state.descriptors.set(descriptor, stream);
  if (m.bash) for (const option of BASH_OPTIONS) m.state.options.set(option, true);
  try {
    runProcess(m, () => runParsed(m, parsed, source));
  } catch (error) {
    if (!(error instanceof CapReached)) throw error;
    m.cutShort = { reason: error.reason, message: error.message, span: m.span };
    m.state.alive = false;
  }
  const { commands, errors, cutShort, state } = m;
  const status = m.alive && typeof state.status === "number" ? state.status : undefined;
  const stdout = m.labels.show((m.alive ? state.buffers.get(output) : undefined) ?? UNKNOWN, "the script's output");
  return { commands, errors, status, stdout, cutShort };
}

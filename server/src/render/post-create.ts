import { basename } from "pathe";
import { type MappedText, MappedTextBuilder } from "../text/mapped-text";
import type { Environment, EnvironmentHole, Origin, Rendering } from "./rendering";

/** The only names that a sandbox may read from the host. */
const ALLOWED =
  /^(HOME|USER|USERNAME|LOGNAME|LANG|LANGUAGE|TERM|TZ|XDG_(CONFIG|CACHE|DATA|STATE)_HOME|XDG_RUNTIME_DIR|PWD|OLDPWD|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|PUID|PGID|VARIANT|LC_.*)$/;
const FORM = /\$\{(?:(localWorkspaceFolder(?:Basename)?)|localEnv:([^:}]*)(?::([^}]*))?)\}/g;

export interface PostCreateOptions {
  readonly environment: Environment;
  /** The repository's root on the host. */
  readonly workspace: { readonly value: string; readonly from: Origin };
}

/** A sandbox's `post_create:`. Only the dev container forms are replaced: no reference, and no other `${…}`. */
export function renderPostCreate(body: MappedText, { environment, workspace }: PostCreateOptions): Rendering {
  const output = new MappedTextBuilder(body);
  const holes: EnvironmentHole[] = [];
  let done = 0;
  const closable = body.text.slice(0, body.text.lastIndexOf("}") + 1);
  for (const { 0: source, 1: folder, 2: name, 3: fallback, index: start } of closable.matchAll(FORM)) {
    const end = start + source.length;
    const given = name !== undefined && ALLOWED.test(name) ? environment.get(name) : undefined;
    const path = folder?.endsWith("Basename") ? basename(workspace.value) : workspace.value;
    const value = folder ? path : (given ?? fallback);
    const from = folder ? workspace.from : given !== undefined ? "given" : value !== undefined ? "default" : "missing";
    const [text, offset, site] = [value ?? "", output.copy(done, start).length, body.site({ start, end })];
    output.replace(start, end, text);
    holes.push({ kind: "environment", name, source, text, offset, site, value, from });
    done = end;
  }
  return { text: output.copy(done, body.text.length).build(), holes };
}

import { lazy } from "../../../text/lazy";
import type { Machine } from "../machine";
import { type Builtin, printUnknown } from "./builtin";
import { declare, unset } from "./declare";
import { evalBuiltin, exec, exit, letBuiltin, loopJump, returnBuiltin, source, trap } from "./flow";
import { getopts } from "./getopts";
import { alias, cd, describe, kill, pwd, wait } from "./host";
import { set, shift, shopt } from "./options";
import { echo, printf } from "./print";
import { mapfile, read } from "./read";
import { test } from "./test";

/** Each row is some names, and what they do. */
const tableOf = (...rows: [string, Builtin][]) =>
  new Map(rows.flatMap(([names, builtin]) => names.split(" ").map((name) => [name, builtin] as const)));

const shared = lazy(() =>
  tableOf(
    [": true", () => 0],
    ["false", () => 1],
    ["echo", echo],
    ["printf", printf],
    ["test [", test],
    ["read", read],
    ["getopts", getopts],
    ["export readonly local", declare],
    ["unset", unset],
    ["set", set],
    ["shift", shift],
    ["break continue", loopJump],
    ["return", returnBuiltin],
    ["exit", exit],
    ["exec", exec],
    ["eval", evalBuiltin],
    [".", source],
    ["trap", trap],
    ["cd", cd],
    ["pwd", pwd],
    ["command type", describe],
    ["wait", wait],
    ["kill", kill],
    ["alias", alias],
    ["bg fg hash jobs times ulimit umask unalias", printUnknown],
  ),
);

const bashOnly = lazy(() =>
  tableOf(
    ["declare typeset", declare],
    ["source", source],
    ["let", letBuiltin],
    ["shopt", shopt],
    ["mapfile readarray", mapfile],
    ["pushd popd", cd],
    ["builtin caller compgen complete dirs disown enable help history", printUnknown],
  ),
);

export const isBashBuiltin = (name: string): boolean => bashOnly().has(name);

export const builtinNamed = (m: Machine, name: string): Builtin | undefined =>
  shared().get(name) ?? (m.bash ? bashOnly().get(name) : undefined);

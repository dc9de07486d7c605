import { installIfNeeded } from "./dependencies.mjs";
import { root } from "./root.mjs";
import { build } from "./run.mjs";

installIfNeeded();
build();
const { packageCommandLine, packageExtension } = await import("./packages.mjs");
console.log([await packageExtension(root), packageCommandLine(root)].join("\n"));

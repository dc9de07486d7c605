import { installIfNeeded } from "./lib/dependencies.mjs";
import { root } from "./lib/root.mjs";
import { build } from "./lib/run.mjs";

installIfNeeded();
build();
const { packageCommandLine, packageExtension } = await import("./build/packages.mjs");
console.log([await packageExtension(root), packageCommandLine(root)].join("\n"));

// npm runs this when it installs from a git URL. For a global install it has not fetched what the build needs.
import { installIfNeeded } from "./lib/dependencies.mjs";
import { build } from "./lib/run.mjs";

installIfNeeded();
build();

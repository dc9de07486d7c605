// npm runs this when it installs from a git URL. For a global install it has not fetched what the build needs.
import { installIfNeeded } from "./dependencies.mjs";
import { build } from "./run.mjs";

installIfNeeded();
build();

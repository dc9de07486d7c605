import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { findOnPath, run } from "../lib/run.mjs";
import { createProfile } from "./profile.mjs";
import { serveFolder } from "./static-files.mjs";
import { Workbench } from "./workbench.mjs";

// The real editor where VS Code cannot be downloaded: code-server on loopback, seen through headless Chromium.

const TIMEOUT = 120_000;
const THEMES = { light: "Light Modern", dark: "Dark Modern" };

/** The folder into which `micromamba create -p FOLDER -c conda-forge code-server` installed it. */
export const codeServerHome = process.env.CODE_SERVER_HOME;

function codeServerCommand(profile) {
  const entry = codeServerHome && path.join(codeServerHome, "share/code-server/out/node/entry.js");
  if (!entry || !existsSync(entry)) throw new Error("Set CODE_SERVER_HOME to a conda environment with code-server.");
  return {
    // Its extension host crashes under Node 20, so it gets the Node that came with it.
    program: path.join(codeServerHome, "bin/node"),
    args: [entry, "--config", path.join(profile.home, "config.yaml"), ...profile.flags],
    env: { ...process.env, XDG_DATA_HOME: profile.home, EXTENSIONS_GALLERY: "{}" },
  };
}

function install({ program, args, env }, vsix) {
  const { status, stdout, stderr } = run(program, [...args, "--install-extension", vsix], { env, stdio: "pipe" });
  if (status !== 0) throw new Error(`${vsix} did not install:\n${stdout}${stderr}`);
}

function serve({ program, args, env }) {
  const local = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check"];
  // It leads a process group, so that its extension hosts end with it.
  const server = spawn(program, [...args, ...local], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const kill = () => server.exitCode === null && process.kill(-server.pid, "SIGKILL");
  process.prependOnceListener("exit", kill);

  const listening = new Promise((resolve) => {
    createInterface(server.stdout).on("line", (line) => {
      const [, host] = /listening on http:\/\/([\d.:]+)/.exec(line) ?? [];
      if (host) resolve(host);
    });
  });
  const ended = once(server, "exit").then(([status]) => Promise.reject(new Error(`code-server ended with ${status}.`)));
  return {
    host: Promise.race([listening, ended]),
    stop() {
      process.off("exit", kill);
      kill();
    },
  };
}

function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? findOnPath("chromium", "chromium-browser", "google-chrome");
  if (!executablePath) throw new Error("Put Chromium on the PATH, or name it in CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
}

/**
 * Opens a folder in a new editor, hands a `Workbench` to `use`, and closes everything afterwards.
 *
 * @param {object} options Every path is absolute.
 * @param {string} options.folder
 * @param {string} [options.file] A file to open.
 * @param {string} [options.vsix] A package to install first.
 * @param {string} [options.extension] The folder of an extension to load without installing it.
 * @param {string} [options.tests] A suite to run in that extension's host; `Workbench.testsEnded` waits for it.
 * @param {boolean} [options.web] Loads that extension over HTTP, and so into the web worker host.
 * @param {boolean} [options.trusted] False gives Restricted Mode.
 * @param {"light" | "dark"} [options.theme]
 * @param {object} [options.settings]
 * @param {{width: number, height: number}} [options.viewport]
 */
export async function withEditor(options, use) {
  const { trusted = true, theme = "dark", viewport = { width: 1280, height: 800 } } = options;
  const settings = { "workbench.colorTheme": THEMES[theme], ...options.settings };
  const command = codeServerCommand(createProfile({ trusted, settings }));
  if (options.vsix) install(command, options.vsix);

  const files = options.web ? await serveFolder(options.extension) : undefined;
  const server = serve(command);
  let browser;
  try {
    const host = await server.host;
    browser = await launchChromium();
    const page = await browser.newPage({ viewport, colorScheme: theme });
    page.setDefaultTimeout(TIMEOUT);
    const workbench = await Workbench.attach(page);
    if (files) await page.addInitScript(addWebExtension, `/proxy/${files.port}`);
    await page.goto(addressOf(host, options, files));
    return await use(workbench);
  } finally {
    await browser?.close();
    server.stop();
    files?.stop();
  }
}

/** Runs in the page. The workbench takes a web extension under development from its configuration, not its address. */
function addWebExtension(path) {
  const { document, location, MutationObserver } = globalThis;
  new MutationObserver((_, observer) => {
    const element = document.getElementById("vscode-workbench-web-configuration");
    if (!element) return;
    observer.disconnect();
    const developmentOptions = { extensions: [{ scheme: "http", authority: location.host, path }] };
    element.dataset.settings = JSON.stringify({ ...JSON.parse(element.dataset.settings), developmentOptions });
  }).observe(document, { childList: true, subtree: true });
}

function addressOf(host, { folder, file, extension, tests }, files) {
  const remote = (local) => local && `vscode-remote://${host}${encodeURI(path.resolve(local))}`;
  // Through code-server's proxy the files have the page's own origin, which its content policy asks for.
  const served = (local) =>
    local && `http://${host}${encodeURI(path.posix.join(`/proxy/${files.port}`, path.relative(extension, local)))}`;
  const located = files ? served : remote;
  const payload = Object.entries({
    openFile: remote(file),
    extensionDevelopmentPath: located(extension),
    extensionTestsPath: located(tests),
  }).filter(([, value]) => value);
  return `http://${host}/?folder=${encodeURIComponent(folder)}&payload=${encodeURIComponent(JSON.stringify(payload))}`;
}

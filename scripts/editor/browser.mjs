// Shows code-server in the machine's own Chromium, driven by Playwright.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import which from 'which';
import { installFromDebian } from '../programs.mjs';
import { runTool } from '../project.mjs';
import { startCodeServer } from './codeServer.mjs';

/** WebGL 2 drawn in software, so that pixels do not depend on a graphics card. */
export const softwareWebGlFlags = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
/** Smoothing edges in software costs more than the rest of the drawing. */
export const roughEdgeFlags = ['--webgl-antialiasing-mode=none', '--webgl-msaa-sample-count=0'];

/** The editor's own extensions that ours works with. The others would just slow each start. */
const BUILT_INS = [
  'git',
  'git-base',
  'json',
  'markdown-basics',
  'markdown-language-features',
  'media-preview',
  'theme-defaults',
  'theme-seti',
];

export const chromiumFlags = [
  ...softwareWebGlFlags,
  // Only the scene needs the emulated graphics card; the rest of the window is quicker without it.
  '--disable-gpu-compositing',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** The path of Chromium or Chrome, or undefined. The headless shell starts and runs quickest. */
export function findChromium() {
  if (process.env.MOCAP_CHROMIUM) return process.env.MOCAP_CHROMIUM;
  return [
    ...['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'].map((name) =>
      which.sync(name, { nothrow: true }),
    ),
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    ...[process.env.ProgramFiles, process.env.LOCALAPPDATA].map(
      (folder) => folder && join(folder, 'Google/Chrome/Application/chrome.exe'),
    ),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

/** Leaves the machine's own browser be. Without one, root installs Debian's, and others download Playwright's. */
export function installChromium() {
  if (findChromium() || installFromDebian(['chromium-headless-shell', 'fonts-dejavu-core'])) return;
  console.log("No Chromium or Chrome was found, so downloading Playwright's…");
  try {
    runTool('playwright-core', 'playwright-core', ['install', '--no-shell', 'chromium']);
  } catch (cause) {
    const advice = 'Install Chromium or Chrome, or name one in MOCAP_CHROMIUM.';
    throw new Error(`No browser could be downloaded. ${advice}`, { cause });
  }
}

/** Starts code-server and a browser side by side. The page is blank until the caller goes to `url`. */
export async function startBrowserEditor(
  { profile, workspace },
  viewport = { width: 1280, height: 800 },
  flags = [],
) {
  const started = await Promise.allSettled([
    startCodeServer({ profile, builtIns: BUILT_INS }),
    chromium.launch({
      executablePath: findChromium(),
      args: [...chromiumFlags, ...roughEdgeFlags, ...flags],
    }),
  ]);
  const [server, browser] = started.map((result) => result.value);
  const close = async () => {
    await browser?.close();
    await server?.stop();
  };
  try {
    const failure = started.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
    const page = await browser.newPage({
      viewport,
      locale: 'en-US',
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    // Webviews need a secure context, which the name localhost is.
    const url = new URL(`http://localhost:${server.port}/`);
    url.searchParams.set('folder', workspace);
    return { page, url, close };
  } catch (error) {
    await close();
    throw error;
  }
}

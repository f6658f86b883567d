import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { createBirpc } from 'birpc';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { chromiumFlags, findChromium, roughEdgeFlags } from '../../scripts/editor/browser.mjs';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { answer } from '../../src/core/queries/queries';
import { describeClip, sliceFrames } from '../../src/extension/viewer/wireClip';
import { characterOf } from '../../src/extension/worker/readScene';

/** Values for the dark and the light theme. */
const THEME = {
  'editor-background': ['#1f1f1f', '#ffffff'],
  'editor-foreground': ['#cccccc', '#3b3b3b'],
  foreground: ['#cccccc', '#3b3b3b'],
  descriptionForeground: ['#9d9d9d', '#616161'],
  'sideBar-background': ['#181818', '#f8f8f8'],
  'panel-border': ['#2b2b2b', '#e5e5e5'],
  focusBorder: ['#0078d4', '#005fb8'],
  'input-background': ['#313131', '#ffffff'],
  'inputOption-activeBackground': ['#2489db82', '#bed6ed'],
  'list-inactiveSelectionBackground': ['#37373d', '#e4e6f1'],
  'editorHoverWidget-background': ['#202020', '#f8f8f8'],
  'editorError-foreground': ['#f14c4c', '#e51400'],
  'editorWarning-foreground': ['#cca700', '#bf8803'],
  'editorInfo-foreground': ['#3794ff', '#1a85ff'],
  'button-background': ['#0078d4', '#005fb8'],
  'button-foreground': ['#ffffff', '#ffffff'],
  'font-family': ['sans-serif', 'sans-serif'],
  'font-size': ['13px', '13px'],
};

/** Laid over the dark or the light theme. High contrast has borders in place of fills. */
const HIGH_CONTRAST = {
  'editor-background': ['#000000', '#ffffff'],
  'editor-foreground': ['#ffffff', '#292929'],
  foreground: ['#ffffff', '#292929'],
  'sideBar-background': ['#000000', '#ffffff'],
  'input-background': ['#000000', '#ffffff'],
  contrastBorder: ['#6fc3df', '#0f4a85'],
  contrastActiveBorder: ['#f38518', '#006bbd'],
  'input-border': ['#6fc3df', '#0f4a85'],
  'inputOption-activeBorder': ['#6fc3df', '#0f4a85'],
  'inputOption-activeBackground': ['transparent', 'transparent'],
  'list-inactiveSelectionBackground': ['transparent', 'transparent'],
};

const pageOf = (bundle, lang) => `<!DOCTYPE html><html lang="${lang}"><meta charset="UTF-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'">
<script type="application/json" id="translations">${JSON.stringify(bundle).replaceAll('<', '\\u003c')}</script>
<link rel="stylesheet" href="webview.css"><script defer src="webview.js"></script><body></body>`;

/** The test files of one process share a build. */
let building;

/** Serves a fresh bundle of the viewer on loopback, to a plain Chromium. `bundle` holds translations into `lang`. */
export async function launchViewer({ smoothsEdges = false, bundle = {}, lang = 'en' } = {}) {
  building ??= build({
    entryPoints: { webview: join(process.cwd(), 'webview/main.ts') },
    bundle: true,
    write: false,
    outdir: 'dist',
    loader: { '.ttf': 'file' },
    assetNames: '[name]',
  });
  const { outputFiles } = await building;
  const server = createServer(({ url }, response) => {
    const name = url.slice(1).split('?')[0];
    const type = name === '' ? 'text/html' : name.endsWith('.css') ? 'text/css' : 'text/javascript';
    const body =
      name === '' ? pageOf(bundle, lang) : outputFiles.find(({ path }) => basename(path) === name)?.contents;
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...chromiumFlags, ...(smoothsEdges ? [] : roughEdgeFlags)],
  });
  return {
    open: (viewport = { width: 900, height: 600 }) =>
      openPage(browser, `http://127.0.0.1:${server.address().port}/`, viewport),
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** A page with a mock host, which records what the viewer sends and answers its requests for frames. */
async function openPage(browser, url, viewport) {
  const page = await browser.newPage({ viewport });
  const sent = [];
  const errors = [];
  const fixedAnswers = new Map();
  let current;
  let c3d;
  let character;
  let revision = 0;
  let replies = Promise.resolve();
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (entry) => entry.type() === 'error' && errors.push(entry.text()));
  const post = (message) => page.evaluate((data) => window.postMessage(data), message);
  const asked = [];
  let receiveCall;
  const ask = (askedRevision, name, request) => {
    asked.push(name);
    if (askedRevision !== revision) return undefined;
    const context = { clip: current, c3d, placement: placeClip(current), overrides: {} };
    return fixedAnswers.get(name) ?? answer(context, name, request);
  };
  createBirpc(
    { ask },
    {
      post: (data) => post({ type: 'rpc', data }).catch(() => undefined),
      on: (listener) => (receiveCall = listener),
    },
  );
  await page.exposeFunction('toHost', async (message) => {
    sent.push(message);
    await replies;
    if (message.type === 'rpc') await receiveCall(message.data);
    if (message.type === 'needChunk') {
      const { id, start, count } = message;
      const bytes = character?.bytes.get(id)?.slice(start, start + count);
      if (bytes) await post({ type: 'chunk', id, start, bytes });
    }
    if (message.type !== 'needFrames' || message.revision !== revision) return;
    await post({ type: 'frames', revision, frames: sliceFrames(current, message.start, message.count) });
  });
  await page.addInitScript(() => {
    window.acquireVsCodeApi = () => ({
      postMessage: (message) => window.toHost(message).catch(() => undefined),
      getState: () => JSON.parse(sessionStorage.state ?? 'null') ?? undefined,
      setState: (state) => (sessionStorage.state = JSON.stringify(state)),
    });
  });
  const setTheme = (name) =>
    page.evaluate(
      ([theme, kind]) => {
        document.body.className = `vscode-${kind}`;
        document.documentElement.style.cssText = '';
        for (const [key, values] of Object.entries(theme)) {
          document.documentElement.style.setProperty(
            `--vscode-${key}`,
            values[kind.endsWith('light') ? 1 : 0],
          );
        }
      },
      [name.startsWith('high-contrast') ? { ...THEME, ...HIGH_CONTRAST } : THEME, name],
    );
  await page.goto(url);
  await setTheme('dark');

  return {
    page,
    sent,
    /** The name of each query so far. */
    asked,
    errors,
    post,
    setTheme,
    /** By query name: what the host answers in place of working it out. */
    fixedAnswers,
    /** Stalls the host, as a slow link does. Returns the function that lets its replies through. */
    holdReplies() {
      let release;
      replies = new Promise((resolve) => (release = resolve));
      return release;
    },
    state: () => page.locator('mocap-viewer').evaluate((root) => ({ ...root.dataset })),
    positionOf: (index) =>
      page.locator('mocap-viewer').evaluate((root, at) => root.screenPositionOf(at), index),
    async show(clip, title, problems = [], c3dFile = undefined) {
      current = clip;
      c3d = c3dFile;
      character = clip.skin && characterOf(clip.skin);
      await post({
        type: 'clip',
        clip: describeClip(clip, { source: title, revision: ++revision, title, problems, character }),
        frames: character && sliceFrames(clip, 0, clip.frameCount),
      });
      await page.locator(`mocap-viewer[data-state=ready][data-revision="${revision}"]`).waitFor();
    },
  };
}

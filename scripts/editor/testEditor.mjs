// Chooses the editor that tests run in, and installs it.
import { installChromium } from './browser.mjs';
import { canRunCodeServer, installCodeServer } from './codeServer.mjs';
import { downloadDesktop } from './desktop.mjs';

const ADVICE = `The tests need a real editor. Provide one of these:
  - micromamba on PATH (Linux or macOS), with which code-server is installed from conda-forge, and a browser.
  - A display, and a network from which desktop VS Code can be downloaded. On a Linux server: xvfb-run npm test`;

async function prepareCodeServer() {
  if (!canRunCodeServer()) throw new Error('it needs micromamba, on Linux or macOS');
  installChromium();
  installCodeServer();
  return { kind: 'code-server' };
}

async function prepareDesktop() {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Error('there is no display');
  }
  return { kind: 'desktop', executablePath: await downloadDesktop() };
}

const editors = { 'code-server': prepareCodeServer, desktop: prepareDesktop };

/**
 * The first editor that can be had, or the one that MOCAP_EDITOR names. Throws advice when there is none.
 * @returns {Promise<{ kind: 'code-server' } | { kind: 'desktop', executablePath: string }>}
 */
export async function prepareTestEditor() {
  const wanted = process.env.MOCAP_EDITOR;
  if (wanted && !Object.hasOwn(editors, wanted)) {
    throw new Error(`MOCAP_EDITOR is "${wanted}"; expected ${Object.keys(editors).join(' or ')}.`);
  }
  const reasons = [];
  for (const kind of wanted ? [wanted] : Object.keys(editors)) {
    try {
      return await editors[kind]();
    } catch (error) {
      reasons.push(`Cannot use ${kind}: ${error.message}`);
    }
  }
  throw new Error([...reasons, ADVICE].join('\n'));
}

// The settings and extensions folders that keep our editor apart from the user's own.
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot } from '../project.mjs';

/** @typedef {{ userDataFolder: string, extensionsFolder: string }} Profile */

/** Turns off what would cover the window or reach for the network, and a browser's Auto Save. */
const startSettings = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.openRepositoryInParentFolders': 'never',
  'telemetry.telemetryLevel': 'off',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
};

/** Makes typing, saving and screenshots repeatable, and the same in a browser as on the desktop. */
const testSettings = {
  ...startSettings,
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'editor.quickSuggestions': { other: 'off' },
  'files.simpleDialog.enable': true,
  'git.enabled': false,
  'window.dialogStyle': 'custom',
  'workbench.editor.enablePreview': false,
  'workbench.reduceMotion': 'on',
};

/** @returns {Profile} */
export function profileIn(folder) {
  const profile = { userDataFolder: join(folder, 'data'), extensionsFolder: join(folder, 'extensions') };
  mkdirSync(join(profile.userDataFolder, 'User'), { recursive: true });
  mkdirSync(profile.extensionsFolder, { recursive: true });
  return profile;
}

const settingsFile = (profile) => join(profile.userDataFolder, 'User', 'settings.json');

function writeSettings(profile, settings) {
  writeFileSync(settingsFile(profile), JSON.stringify(settings, null, 2));
}

/** Adds those that the profile does not name. The user may have edited it, with comments, so it stays text. */
export function addStartSettings(profile) {
  if (!existsSync(settingsFile(profile))) return writeSettings(profile, startSettings);
  const text = readFileSync(settingsFile(profile), 'utf8');
  const lines = Object.entries(startSettings)
    .filter(([key]) => !text.includes(`"${key}"`))
    .map(([key, value]) => `\n  "${key}": ${JSON.stringify(value)},`);
  writeFileSync(settingsFile(profile), text.replace(/^\{/m, `{${lines.join('')}`));
}

/**
 * Makes the project the profile's one installed extension. Unlike a development path, that outlasts
 * the login page and leaves backups of unsaved files on.
 */
export function linkExtension(profile) {
  rmSync(profile.extensionsFolder, { recursive: true });
  mkdirSync(profile.extensionsFolder);
  symlinkSync(projectRoot, join(profile.extensionsFolder, 'mocap-workbench'), 'junction');
}

/** A temporary profile, and a copy of samples/ that a test may change. */
export function createScratch(settings = {}) {
  // The native call also spells out a short name of Windows, such as RUNNER~1.
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'mocap-')));
  const profile = profileIn(folder);
  writeSettings(profile, { ...testSettings, ...settings });
  const workspace = join(folder, 'samples');
  cpSync(join(projectRoot, 'samples'), workspace, { recursive: true });
  return {
    folder,
    profile,
    workspace,
    remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }),
  };
}

// The manifest's languages, editors, commands, menus and keys. Its settings, colours and walkthrough are written by hand.
import { extensionsOf, LANGUAGES, READABLE, type ReadableFormat } from '../../src/core/formats';
import { OPERATIONS } from '../../src/core/operations';
import type { Operation } from '../../src/core/operations/operation';
import {
  DEFAULT_VIEWER,
  FILE_VIEWER,
  MODEL_EDITOR,
  PREVIEW,
  unopenedLanguageOf,
} from '../../src/extension/viewTypes';
import { iconOf, iconPaths } from './fileIcons';

export const COMMAND_OPERATIONS = OPERATIONS.filter(({ command }) => command);

/** A `when` clause holds if any of these does, as it has no parentheses. */
type Clauses = readonly string[];

const and = (clauses: Clauses, condition: string): Clauses =>
  clauses.map((each) => `${each} && ${condition}`);
const when = (...clauses: Clauses[]): string => clauses.flat().join(' || ');

function hasLanguage(key: 'resourceLangId' | 'editorLangId', formats: readonly ReadableFormat[]): Clauses {
  return formats.length > 0 ? [`${key} =~ /^(${formats.map(({ id }) => id).join('|')})$/`] : [];
}

/** By extension, or by language or content where most files with that extension are something else. */
function isFileOf(formats: readonly ReadableFormat[]): Clauses {
  const common = formats.filter(({ reading }) => reading.hasCommonExtension);
  const names = extensionsOf(formats.filter((format) => !common.includes(format))).map((it) => it.slice(1));
  return [
    ...(names.length > 0 ? [`resourceExtname =~ /^\\.(${names.join('|')})$/i`] : []),
    ...hasLanguage(
      'resourceLangId',
      common.filter(({ language }) => language),
    ),
    ...(common.some(({ language }) => !language) ? ['resourceFilename in mocap.recognizedFiles'] : []),
  ];
}

const viewerOffers = (id: string): Clauses => [`mocap.viewerCommands =~ /,${id.replaceAll('.', '\\.')},/`];

const OWN_EDITORS = READABLE.filter(({ reading }) => reading.editor === 'own');
const VIEWED = READABLE.filter(({ reading }) => reading.editor !== 'own');
const MOTION_LANGUAGES = LANGUAGES.filter(({ stores }) => stores.motion);

const IS_LANGUAGE = hasLanguage('resourceLangId', LANGUAGES);
const EDITS_MOTION = hasLanguage('editorLangId', MOTION_LANGUAGES);
const IS_OUTSIDE_VIEWER = and([...IS_LANGUAGE, ...isFileOf(VIEWED)], '!activeCustomEditorId');
const IS_FOLDER = ['explorerResourceIsFolder'];
const IS_PREVIEW = [`activeWebviewPanelId == '${PREVIEW}'`];
const inExplorer = (clauses: Clauses): Clauses => and(clauses, '!explorerResourceIsFolder');

function takesText({ accepts }: Operation): Clauses {
  const formats = MOTION_LANGUAGES.filter(({ reading }) => reading.kinds.some((it) => accepts.includes(it)));
  return hasLanguage('editorLangId', formats);
}

const ICONS: Readonly<Record<string, string | undefined>> = {
  showPreviewToSide: '$(open-preview)',
  togglePreviewLock: '$(lock)',
  openInViewer: '$(play-circle)',
};

/** When the palette lists a command, by its id without `mocap.`. Without an entry it always does. */
const PALETTE: Readonly<Record<string, string | undefined>> = {
  chooseSkeleton: when(
    and(
      hasLanguage(
        'resourceLangId',
        LANGUAGES.filter(({ sidecar }) => sidecar),
      ),
      '!activeCustomEditorId',
    ),
  ),
  showPreviewToSide: when(IS_LANGUAGE),
  togglePreviewLock: when(IS_PREVIEW, IS_LANGUAGE),
  goToFrame: when(EDITS_MOTION),
  nextFrame: when(EDITS_MOTION),
  previousFrame: when(EDITS_MOTION),
  repair: when(EDITS_MOTION, viewerOffers('edit.crop')),
  openInViewer: when(IS_OUTSIDE_VIEWER),
  compare: when(IS_OUTSIDE_VIEWER),
  compareWithHead: when(IS_OUTSIDE_VIEWER, viewerOffers('export')),
  export: when(IS_OUTSIDE_VIEWER, viewerOffers('export')),
  retarget: when(IS_OUTSIDE_VIEWER, viewerOffers('export')),
  report: when(IS_OUTSIDE_VIEWER, viewerOffers('show.cycles')),
  'viewer.export': 'false',
  clearFolderProblems: 'mocap.hasCheckedFolder',
};

function paletteClause(id: string): string | undefined {
  const [, family, rest] = /^(\w+)\.(.*)/.exec(id) ?? [];
  if (PALETTE[id] || !family) return PALETTE[id];
  if (family === 'viewer') return when(viewerOffers(rest));
  // The walkthrough's steps are not listed, nor is the C3D editor's name for an operation that has a command.
  const isListed = family === 'c3d' && !COMMAND_OPERATIONS.some((operation) => operation.id === rest);
  return isListed ? when(viewerOffers(`edit.${rest}`)) : 'false';
}

function item(id: string, group: string, ...clauses: Clauses[]): object {
  return { command: `mocap.${id}`, when: when(...clauses), group };
}

function menus(commandIds: readonly string[]): object {
  const isComparable = inExplorer(isFileOf(READABLE));
  return {
    'editor/title': [
      item('showPreviewToSide', 'navigation', IS_LANGUAGE),
      item('togglePreviewLock', '1_mocap', IS_PREVIEW),
      item(
        'openInViewer',
        'navigation',
        and(
          isFileOf(VIEWED.filter(({ language }) => !language || language.firstLine)),
          '!activeCustomEditorId',
        ),
      ),
      item('restoreOriginal', '1_mocap', ['activeCustomEditorId == mocap.c3d']),
    ],
    'editor/context': [
      {
        submenu: 'mocap.repairs',
        when: when(and(EDITS_MOTION, '!editorReadonly')),
        group: '1_modification@9',
      },
    ],
    // The extension registers the commands that this menu lists, so that activating it loads no operation.
    'mocap.repairs': COMMAND_OPERATIONS.map((operation, index) => ({
      command: operation.command,
      when: when(takesText(operation)) || 'false',
      group: `${operation.accepts.length > 1 ? '1_any' : `2_${operation.accepts[0]}`}@${index + 1}`,
    })),
    'explorer/context': [
      // The Explorer knows no language that goes by a file's first line.
      item('showPreviewToSide', 'navigation', inExplorer([...IS_LANGUAGE, ...isFileOf(LANGUAGES)])),
      item('openInViewer', 'navigation', inExplorer(isFileOf(VIEWED))),
      item('compare', '3_compare', isComparable),
      item(
        'compareWithHead',
        '3_compare',
        and(isComparable, 'gitOpenRepositoryCount > 0 && !listMultiSelection'),
      ),
      item('join', '5b_importexport', isComparable),
      item('export', '5b_importexport', IS_FOLDER, isFileOf(READABLE)),
      item('retarget', '5b_importexport', IS_FOLDER, isFileOf(READABLE)),
      item('report', '5b_importexport', IS_FOLDER, isFileOf(READABLE.filter(({ stores }) => stores.motion))),
      item(
        'restoreOriginal',
        '5b_importexport',
        and(inExplorer(isFileOf(OWN_EDITORS)), '!listMultiSelection'),
      ),
      item('openLibrary', 'navigation@90', IS_FOLDER),
      item('checkFolder', 'mocap@2', IS_FOLDER),
      item('train', 'mocap@3', IS_FOLDER),
    ],
    commandPalette: [
      ...COMMAND_OPERATIONS.map((operation) => ({
        command: operation.command,
        when: when(takesText(operation), viewerOffers(`edit.${operation.id}`)),
      })),
      ...commandIds
        .map((id) => ({ command: `mocap.${id}`, when: paletteClause(id) }))
        .filter((it) => it.when),
    ],
  };
}

function customEditors(): object[] {
  const selector = (extensions: string[]): object[] =>
    extensions.map((it) => ({ filenamePattern: `*${it}` }));
  const editor = (viewType: string, name: string, priority: string, extensions: string[]): object[] =>
    extensions.length > 0
      ? [{ viewType, displayName: `%editor.${name}%`, priority, selector: selector(extensions) }]
      : [];
  const openedBy = (kind: string): string[] =>
    extensionsOf(READABLE.filter((it) => it.reading.editor === kind));
  return [
    ...OWN_EDITORS.flatMap(({ id, extensions }) => editor(`mocap.${id}`, id, 'default', [...extensions])),
    // An editor has one priority for all of its files, so the viewer is declared twice.
    ...editor(FILE_VIEWER, 'viewer', 'option', openedBy('text')),
    ...editor(DEFAULT_VIEWER, 'viewer', 'default', openedBy('viewer')),
    ...editor(MODEL_EDITOR, 'model', 'default', ['.pfnn']),
  ];
}

/**
 * A file gets an icon through its language. So the files that open in our editors have one for that alone, as have
 * those that are known by their content once they are open. An empty `aliases` keeps it out of the list of languages.
 */
function iconLanguages(): object[] {
  const language = (id: string, format: ReadableFormat): object => ({
    id,
    aliases: [],
    extensions: format.extensions,
    icon: iconOf(format),
  });
  return [
    ...READABLE.filter(({ reading }) => reading.editor !== 'text').map((it) => language(it.id, it)),
    ...LANGUAGES.filter((it) => it.language?.firstLine).map((it) => language(unopenedLanguageOf(it.id), it)),
    { id: 'pfnn', aliases: [], extensions: ['.pfnn'], icon: iconPaths('network') },
  ];
}

function keybindings(): object[] {
  const inText = when(and(EDITS_MOTION, 'editorTextFocus'));
  const inLanguage = when(and(hasLanguage('editorLangId', LANGUAGES), 'editorFocus'));
  return [
    { command: 'mocap.showPreviewToSide', key: 'ctrl+k v', mac: 'cmd+k v', when: inLanguage },
    { command: 'mocap.goToFrame', key: 'ctrl+k g', mac: 'cmd+k g', when: inText },
    { command: 'mocap.nextFrame', key: 'alt+.', when: inText },
    { command: 'mocap.previousFrame', key: 'alt+,', when: inText },
  ];
}

/** `commandIds` are those of the commands that are no operation's, without `mocap.`. */
export function contributions(commandIds: readonly string[]): object {
  const languages = LANGUAGES.flatMap(({ language, ...format }) =>
    language ? [{ ...format, ...language }] : [],
  );
  const command = (id: string | undefined, key: string, icon?: string): object => ({
    command: id,
    title: `%${key}%`,
    category: 'Mocap',
    icon,
  });
  return {
    languages: [
      ...languages.map(({ id, aliases, extensions, stores, reading, firstLine, configuration }) => ({
        id,
        aliases,
        extensions: (firstLine ?? reading.hasCommonExtension) ? undefined : extensions,
        firstLine,
        configuration: `./${configuration}`,
        icon: iconOf({ stores, reading }),
      })),
      ...iconLanguages(),
      // It opens as text, which VS Code does not know to be JSON.
      { id: 'json', extensions: ['.gltf'] },
    ],
    grammars: languages.map(({ id, grammar }) => ({
      language: id,
      scopeName: `source.${id}`,
      path: `./${grammar}`,
    })),
    configurationDefaults: Object.fromEntries(languages.map(({ id, settings }) => [`[${id}]`, settings])),
    customEditors: customEditors(),
    commands: [
      ...COMMAND_OPERATIONS.map((operation) => command(operation.command, `operation.${operation.id}`)),
      ...commandIds.map((id) => command(`mocap.${id}`, `command.${id}`, ICONS[id])),
    ],
    submenus: [{ id: 'mocap.repairs', label: '%menu.repairs%' }],
    menus: menus(commandIds),
    keybindings: keybindings(),
  };
}

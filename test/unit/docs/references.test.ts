// The reference pages list what the code offers: nothing less, and nothing more.
import { expect, test } from 'vitest';
import { contributes } from '../../../package.json';
import { QUALITY_PROBLEMS } from '../../../src/core/analysis/quality/finding';
import { UNIT_PROBLEMS } from '../../../src/core/analysis/placement/unitProblems';
import { TARGETS } from '../../../src/core/formats/writing/targets';
import { ARRAY_PROBLEMS } from '../../../src/core/formats/arrays/problems';
import { C3D_PROBLEMS } from '../../../src/core/formats/c3d/problems';
import { TEXT_PROBLEMS } from '../../../src/core/formats/text/problemCodes';
import { TRC_PROBLEMS } from '../../../src/core/formats/trc/problems';
import { CLIP_EXTENSIONS } from '../../../src/platform/clipLoader';
import { codeRows, DOC_PAGES, pageText } from '../../support/docPages';

const sorted = (items) => [...new Set(items)].sort();
const rowsUnder = (page, heading) => codeRows(pageText(page).split(`\n## ${heading}\n`)[1].split('\n## ')[0]);
const severitiesIn = (rows) => sorted(rows.map(([code, severity]) => `${code} ${severity.split(/\W/)[0]}`));

test('the problem codes, with their severities', () => {
  const aboutTheFile = { 'unreadable-file': 'error', 'too-many-problems': 'information' };
  const tables = [TEXT_PROBLEMS, QUALITY_PROBLEMS, UNIT_PROBLEMS, ARRAY_PROBLEMS, TRC_PROBLEMS, aboutTheFile];
  expect(severitiesIn(codeRows(pageText('docs/problems.md')))).toEqual(
    severitiesIn(tables.flatMap(Object.entries)),
  );
  expect(severitiesIn(rowsUnder('docs/c3d-format.md', 'Problems'))).toEqual(
    severitiesIn(Object.entries(C3D_PROBLEMS)),
  );
});

test('the settings with their defaults, the colours and the keys', () => {
  const listed = (heading) => rowsUnder('docs/settings.md', heading);
  const settings = Object.entries(contributes.configuration.properties);
  expect(Object.fromEntries(listed('Settings').map(([id, value]) => [id, JSON.parse(value)]))).toEqual(
    Object.fromEntries(settings.map(([id, setting]) => [id, setting.default])),
  );
  expect(listed('Colours').map(([id]) => id)).toEqual(contributes.colors.map(({ id }) => id));
  expect(listed('Keys').map(([command, key]) => [command, key])).toEqual(
    contributes.keybindings.map(({ command, key }) => [command, key]),
  );
});

test('the formats that are read, and those that are written', () => {
  const rows = codeRows(pageText('docs/formats.md'));
  const ticked = (column) =>
    sorted(rows.filter((row) => row[column] === 'Yes').map(([extension]) => extension));
  expect(ticked(2)).toEqual(sorted(CLIP_EXTENSIONS));
  expect(ticked(3)).toEqual(sorted(TARGETS.map(({ extension }) => extension)));
});

test('each id that a page names exists', () => {
  const { commands, configuration, colors, customEditors } = contributes;
  const known = [
    ...commands.map(({ command }) => command),
    ...Object.keys(configuration.properties),
    ...colors.map(({ id }) => id),
    ...customEditors.map(({ viewType }) => viewType),
    // A command for other extensions, a key of stored state and a context key.
    ...['mocap.c3d.applyEdit', 'mocap.viewSettings', 'mocap.viewerCommands'],
  ];
  const named = DOC_PAGES.flatMap((page) => pageText(page).match(/(?<=[`"'])mocap(\.\w+)+(?=[`"'])/g) ?? []);
  expect(named.length).toBeGreaterThan(30);
  expect(named.filter((id) => !known.includes(id))).toEqual([]);
});

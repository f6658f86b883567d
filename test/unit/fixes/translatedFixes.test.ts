import { config } from '@vscode/l10n';
import { afterEach, expect, it } from 'vitest';
import { amcText, bvhText, offered } from './fixText';

afterEach(() => config({ contents: {} }));

it.each([
  ['bvh', bvhText().replace('88.00', 'nan').replace('82.00', 'nan')],
  [
    'bvh',
    bvhText()
      .replace('Frames: 6', 'Frames: 4')
      .replace(/(-7[14].00)\n/g, '$1 '),
  ],
  ['amc', amcText([1, 2, 2, 3, 4, 4, 5])],
  ['amc', amcText().replaceAll('upper', 'uper')],
])('offers the same %s edits when every title translates to one word', (format, text) => {
  const inEnglish = offered(format, text);
  expect(inEnglish.length).toBeGreaterThan(1);
  config({ contents: new Proxy({}, { get: () => 'same' }) });
  const title = expect.stringMatching(/^same/) as string;
  expect(offered(format, text)).toEqual(inEnglish.map((fix) => ({ ...fix, title })));
});

import { config } from '@vscode/l10n';
import { afterEach, expect, it } from 'vitest';
import { outlierKey } from '../../../webview/pages/library/library';

const keyOf = (kind, count, message) => outlierKey({ kind, message, paths: Array(count).fill('a.bvh') });

afterEach(() => config({ contents: {} }));

it('leaves the count and the ratios out of the key', () => {
  expect(keyOf('rate', 1, '1 clip at 30 fps, where most are at 120 fps')).toBe(
    'at 30 fps, where most are at 120 fps',
  );
  expect(keyOf('scale', 2, '2 clips at another scale: 10 times the usual height in group B')).toBe('scale B');
});

it('does so in another language', () => {
  config({ contents: { '1 clip': '1 个片段', '{0} clips': '{0} 个片段' } });
  expect(keyOf('rate', 1, '1 个片段为 30 fps')).toBe(keyOf('rate', 3, '3 个片段为 30 fps'));
  expect(keyOf('rate', 3, '3 个片段为 60 fps')).not.toBe(keyOf('rate', 3, '3 个片段为 30 fps'));
  expect(keyOf('scale', 2, '2 个片段的比例不同：是 B 组常见高度的 10 倍')).toBe('scale B');
});

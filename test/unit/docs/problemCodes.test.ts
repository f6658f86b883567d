import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { QUALITY_PROBLEMS } from '../../../src/core/analysis/quality/finding';
import { TEXT_PROBLEMS } from '../../../src/core/formats/text/problemCodes';

test('docs/problems.md lists every text problem with its severity', () => {
  const rows = readFileSync('docs/problems.md', 'utf8').matchAll(/^\| `([a-z-]+)` +\| (\w+)/gm);
  expect(Object.fromEntries(Array.from(rows, ([, code, severity]) => [code, severity]))).toMatchObject({
    ...TEXT_PROBLEMS,
    ...QUALITY_PROBLEMS,
  });
});

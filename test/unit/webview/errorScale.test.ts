import { expect, it } from 'vitest';
import { withoutNoise } from '../../../webview/features/compare/errorScale';
import { formatValue } from '../../../webview/features/plots/chartCurve';

it('plots an error left by rounding as 0, and keeps real errors and gaps', () => {
  expect(Array.from(withoutNoise([7.14e-15, 0.0002, 1.5, NaN]), formatValue)).toEqual([
    '0',
    '2.00e-4',
    '1.50',
    'gap',
  ]);
});

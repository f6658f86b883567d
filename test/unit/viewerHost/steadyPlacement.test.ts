import { expect, it } from 'vitest';
import { SteadyPlacement } from '../../../src/extension/viewer/steadyPlacement';
import { stick } from './clips';

const error = { code: 'x', severity: 'error', message: 'm', offset: 0 } as const;

/** The size of the placement after a bone of 170 becomes one of 1.7. */
function sizeAfterEdit({ typed = true, before = [], after = [], overrides = {} }) {
  const placements = new SteadyPlacement();
  placements.next(stick(2, 170), {}, before, false);
  return placements.next(stick(2, 1.7), overrides, after, typed).size;
}

it('holds the placement while the user types, through errors too', () => {
  expect(sizeAfterEdit({})).toBeCloseTo(170);
  expect(sizeAfterEdit({ after: [error] })).toBeCloseTo(170);
});

it('placements afresh after a rewrite, an override, or the repair of an error that the placement rested on', () => {
  expect(sizeAfterEdit({ typed: false })).toBeCloseTo(1.7);
  expect(sizeAfterEdit({ overrides: { unit: { name: 'm', metres: 1 } } })).toBeCloseTo(1.7);
  expect(sizeAfterEdit({ before: [error] })).toBeCloseTo(1.7);
});

it('takes a typed frame rate at once', () => {
  const placements = new SteadyPlacement();
  placements.next(stick(2), {}, [], false);
  const frameRate = { value: 60, source: 'stated' } as const;
  expect(placements.next({ ...stick(2), frameRate }, {}, [], true).frameRate).toEqual(frameRate);
});

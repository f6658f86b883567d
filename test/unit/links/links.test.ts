import { expect, it } from 'vitest';
import { derivedPoints } from '../../../src/core/analysis/links/derivedPoints';
import { findLinks } from '../../../src/core/analysis/links/findLinks';
import { applyLinkEdits, pointKeys, withLinkEdit } from '../../../src/core/analysis/links/linkEdits';
import { presetLinks } from '../../../src/core/analysis/links/presetLinks';

const both = (names) => ['L', 'R'].flatMap((side) => names.split(' ').map((name) => side + name));
const PLUG_IN_GAIT = both('ASI PSI THI KNE TIB ANK HEE TOE');
const pointsOf = (names) => names.map((name) => ({ name, kind: 'marker', subject: -1 }));
const named = (names, links) => links.map(([one, other]) => `${names[one]}-${names[other]}`);

/** `at` gives a marker's position in metres, or nothing in a gap. */
function linksOf(names, at, frameCount = 40) {
  const trial = {
    points: pointsOf(names),
    subjects: [],
    frameCount,
    readPositions: (frame) =>
      Float32Array.from(names.flatMap((_, index) => at(index, frame) ?? [NaN, NaN, NaN])),
  };
  const sides = names.map(() => 'centre');
  return named(names, findLinks(trial, sides, 1).links).sort();
}

it.each([
  ['Plug-in Gait', PLUG_IN_GAIT, 'LKNE-LTIB'],
  ['Plug-in Gait', PLUG_IN_GAIT.map((name) => `Anna_${name.toLowerCase()}`), 'Anna_rhee-Anna_rtoe'],
  ['Plug-in Gait', [...both('ASI THI KNE TIB ANK'), 'SACR'], 'RASI-SACR'],
  ['CMU', both('FWT BWT THI KNE SHN ANK HEE TOE MT5'), 'LTOE-LMT5'],
  ['CMU', both('FWT BWT THI KNE SHN ANK HEE TOE'), 'LHEE-LTOE'],
  ['Helen Hayes', [...both('.ASIS .Thigh .Knee .Shank .Ankle .Heel .Toe'), 'V.Sacral'], 'L.ASIS-V.Sacral'],
  ['CAST', both('_IAS _IPS _FTC _FLE _FME _FAL _TAM _FCC'), 'R_FLE-R_FME'],
])('recognises %s (%#)', (preset, names, link) => {
  const matches = presetLinks(new Map(names.entries()));
  expect(matches.map(({ name }) => name)).toEqual([preset]);
  expect(named(names, matches[0].links)).toContain(link);
});

it('takes a few common labels for no set', () => {
  expect(presetLinks(new Map(both('KNE ANK TOE').entries()))).toEqual([]);
  expect(presetLinks(new Map(both('ASIS Knee Ankle Heel Toe').entries()))).toEqual([]);
});

it.each([':', '_'])('keeps apart two bodies whose prefixes end in "%s"', (separator) => {
  const names = ['A', 'B'].flatMap((body) =>
    [...PLUG_IN_GAIT, 'Wand'].map((name) => body + separator + name),
  );
  const links = linksOf(names, (index) => [1 + index / 100, 0, 0]);
  expect(links).toContain(`B${separator}LASI-B${separator}RASI`);
  expect(links).toContain(`A${separator}RTOE-A${separator}Wand`);
  expect(links.filter((link) => link[0] !== link.split('-')[1][0])).toEqual([]);
});

it('links along a bending arm, through gaps, and leaves out a marker that drifts', () => {
  const links = linksOf(['shoulder', 'elbow', 'wrist', 'fly'], (index, frame) => {
    const bend = frame / 16;
    const wrist = frame % 3 === 0 ? undefined : [0.3 + 0.25 * Math.cos(bend), 0.25 * Math.sin(bend), 1];
    return [[0, 0, 1], [0.3, 0, 1], wrist, [0.1, 0, 1.1 + frame / 40]][index];
  });
  expect(links).toEqual(['elbow-wrist', 'shoulder-elbow']);
});

it('outlines a rigid plate, without its diagonals', () => {
  const corners = [
    [0, 0],
    [0.1, 0],
    [0.1, 0.08],
    [0, 0.08],
  ];
  const links = linksOf(['a', 'b', 'c', 'd'], (index, frame) => [...corners[index], 1 + frame / 10]);
  expect(links).toEqual(['a-b', 'a-d', 'b-c', 'c-d']);
});

it('gives 3,000 rigid points a connected and sparse set of links', { timeout: 60_000 }, () => {
  const names = Array.from({ length: 3000 }, (_, index) => `M${index}`);
  const grid = (index) => [
    1 + (index % 15) / 20,
    (Math.floor(index / 15) % 20) / 20,
    Math.floor(index / 300) / 20,
  ];
  const { length } = linksOf(names, grid, 4);
  expect(length).toBeGreaterThanOrEqual(2999);
  expect(length).toBeLessThan(4500);
});

it('tells axis points and joint centres from markers', () => {
  const derived = ['PELO', 'PELA', 'PELL', 'PELP', 'Anna:LHJC', 'HEADY', 'HEADZ', 'V_Mid_Hip'];
  const names = [...derived, 'HEAD', 'LUPA', 'LWRA', 'V.Sacral'];
  const flags = derivedPoints(pointsOf(names));
  expect(names.filter((_, index) => flags[index])).toEqual(derived);
});

it('applies edits by label, telling repeated labels apart and passing over absent ones', () => {
  const keys = pointKeys(pointsOf(['a', 'b', 'b']));
  const edits = [
    { from: keys[2], to: 'a', linked: false },
    { from: 'a', to: keys[2], linked: true },
    { from: 'b', to: 'a', linked: false },
    { from: 'a', to: 'gone', linked: true },
  ].reduce(withLinkEdit, []);
  expect(edits).toHaveLength(3);
  expect(applyLinkEdits([[0, 1]], edits, keys)).toEqual([[0, 2]]);
});

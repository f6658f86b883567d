import { describe, expect, it } from 'vitest';
import { linesOf, readText } from '../../../src/core/formats/text/readText';
import { textIn } from '../../../src/core/formats/text/textModel';
import { trcLanguage } from '../../../src/core/formats/trc/trcLanguage';
import { foldsOf } from '../../../src/core/language/folding';
import { findFrame } from '../../../src/core/language/frameNavigation';
import { hoverAt } from '../../../src/core/language/hover';
import { outlineOf } from '../../../src/core/language/outline';
import { placeStatus } from '../../../src/core/language/rowOverlays';
import { textsIn } from '../syntaxes/tokenize';

const HEADER = [
  'PathFileType\t4\t(X/Y/Z)\ta.trc',
  'DataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits',
  '100\t100\t4\t3\tmm',
  'Frame#\tTime\te\t\t\tL Heel\t\t\tHeel\t\t',
  '\t\tX1\tY1\tZ1\tX2\tY2\tZ2\tX3\tY3\tZ3',
  '',
];
const ROWS = [
  '51\t0.50\t1\t2\t3\t4\t5\t6\t7\t8\t9',
  '52\t0.51\t11\t12\t13\t\t\t\t17\t18\t19',
  '54\t0.53\t21\t22\t23\t24\t25\t26',
];

function read(text = [...HEADER, ...ROWS].join('\n')) {
  const [model, lines] = [readText(trcLanguage, text), linesOf(text)];
  const hover = (line: number, character: number) => {
    const card = hoverAt(model, lines, { line, character }, model.clip);
    return card && { title: card.title, subtitle: card.subtitle, ...Object.fromEntries(card.rows) };
  };
  return { model, lines, hover, ...model };
}

it('outlines the header, the markers and the frames that have a row', () => {
  const { model, lines, clip } = read();
  const items = outlineOf(model, lines, clip.frameRate);
  expect(items.map(({ name, children }) => [name, children.map((child) => child.name)])).toEqual([
    ['Header', ['DataRate', 'NumFrames', 'NumMarkers', 'Units']],
    ['Markers', ['e', 'L Heel', 'Heel']],
    ['Motion', ['Frame 51', 'Frame 52', 'Frame 54']],
  ]);
  expect(items[1].children.map(({ selection }) => selection.start.character)).toEqual([12, 16, 25]);
  expect(foldsOf(trcLanguage, model, lines)).toEqual([
    { firstLine: 0, lastLine: 2 },
    { firstLine: 3, lastLine: 4 },
  ]);
});

it('names the marker, axis, unit, frame and time of a value, a gap and a label', () => {
  const { hover } = read();
  expect(hover(7, ROWS[1].indexOf('18'))).toEqual({
    title: 'Heel',
    subtitle: 'Y',
    Value: '18 mm',
    'X, Y, Z': '(17.00, 18.00, 19.00) mm',
    Frame: '52 (2 of 4)',
    Time: '0.510 s at 100 fps',
  });
  expect(hover(7, 18)).toMatchObject({ title: 'L Heel', subtitle: 'Y', Value: 'none: a gap' });
  expect(hover(8, ROWS[2].length)).toMatchObject({ title: 'L Heel', subtitle: 'Z', Value: '26 mm' });
  expect(hover(8, 4)).toMatchObject({ title: 'Frame 54', Time: '0.530 s at 100 fps' });
  expect(hover(4, HEADER[4].indexOf('Z2'))).toEqual({
    title: 'L Heel',
    subtitle: 'Z',
    Marker: '2 of 3',
    Unit: 'mm',
  });
  expect(hover(3, 2)).toBeUndefined();
});

it("goes by the file's own clock", () => {
  const { clip } = read();
  expect(findFrame(clip, clip.frameRate, '0.53s').frameIndex).toBe(3);
  expect(placeStatus(clip, { frameIndex: 1, jointIndex: 2, channelIndex: 0 }, clip.frameRate)).toBe(
    'Frame 52 · 0.510 s · Heel · X',
  );
});

describe('the cell that was read is the one that is pointed to', () => {
  it.each([
    ['commas', 'Frame#,Time,A,,,B,,', '1,0.0,1.5,2.5,3.5,4.5,5.5,6.5'],
    ['decimal commas', 'Frame#;Time;A;;;B;;', '1;0,0;1,5;2,5;3,5;4,5;5,5;6,5'],
    ['quotes', '"Frame#","Time","A",,,"B"', '"1","0.0","","","","4.5","5.5","6.5"'],
    ['spaces', 'Frame# Time A B', '  1  0.0   1.5 2.5 3.5   4.5 5.5 6.5'],
    ['one space for each tab', 'Frame# Time A B', '1 0.0    4.5 5.5 6.5'],
    ['a spare tab', 'Frame#\tTime\t\tA\t\t\tB', '1\t0.0\t\t\t\t\t4.5\t5.5\t6.5'],
    ['no time', 'Frame#\tA\t\t\tB', '1\t1.5\t2.5\t3.5\t4.5\t5.5\t6.5'],
    ['a name for each axis', 'Frame#\tTime\tA_x\tA_y\tA_z\tB_x\tB_y\tB_z', '1\t0\t1\t2\t3\t4.5\t5.5\t6.5'],
  ])('with %s', (_, names, row) => {
    const { clip, sourceMap, lines } = read(`DataRate\tNumMarkers\tUnits\n100\t2\tmm\n${names}\n${row}\n`);
    expect(clip.readPositions(0, 1)[4]).toBe(5.5);
    const place = { frameIndex: 0, jointIndex: 1, channelIndex: 1 };
    const range = sourceMap.rangeOf(lines, place);
    expect(textIn(lines, range)).toMatch(/^5[.,]5$/);
    expect(sourceMap.locate(lines, range.start)).toMatchObject(place);
    expect(sourceMap.joints.map(({ nameRange }) => textIn(lines, nameRange))).toEqual(['A', 'B']);
  });

  it('and none where spaces hide whose the values are', () => {
    expect(read('Frame# Time A B\n1 0.0 4.5 5.5 6.5\n').hover(1, 7)).toBeUndefined();
  });
});

it('gives a trace log one problem, and nothing else', () => {
  const log = '12:00:01 open 3 4 5\n'.repeat(500);
  const { model, lines, clip, problems, hover } = read(log);
  expect(trcLanguage.recognizes(log)).toBe(false);
  expect(problems.map(({ code }) => code)).toEqual(['trc-header']);
  expect([outlineOf(model, lines, clip.frameRate), hover(0, 0)]).toEqual([[], undefined]);
});

it('colours keywords, names, axes, frame numbers and values', async () => {
  const text = [...HEADER, '51\t0.50\t1\t2\t3\tNaN\t-5e-1'].join('\n');
  const textsOf = (scope: string) => textsIn(scope, 'trc', text);
  expect(await textsOf('keyword')).toEqual(['PathFileType', 'Frame#', 'Time', '51']);
  expect(await textsOf('variable')).toEqual(HEADER[1].split('\t'));
  expect(await textsOf('entity.name')).toEqual(['e', 'L', 'Heel', 'Heel']);
  expect(await textsOf('support.function')).toEqual([HEADER[4].trim()]);
  expect(await textsOf('constant.numeric')).toEqual(['100', '100', '4', '3', '0.50\t1\t2\t3', '-5e-1']);
  expect(await textsOf('comment')).toEqual(['NaN']);
});

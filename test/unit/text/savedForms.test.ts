import { describe, expect, test } from 'vitest';
import { readText } from '../../../src/core/formats/text/readText';
import { expmapText } from '../../support/expmapRows';
import {
  edited,
  LEG_AMC,
  LEG_ASF,
  LEG_BVH,
  posesOf,
  readAmc,
  readAsf,
  readBvh,
} from '../../support/legFiles';
import { textFormatById } from '../../support/textFormats';

type Form = [name: string, save: (text: string) => string];

const replacing = (from: string | RegExp, to: string) => (text: string) => edited(text, from, to);
const decimalCommas = replacing(/(\d)\.(\d)/g, '$1,$2');

const ANY_FORMAT: Form[] = [
  ['CRLF', replacing(/\n/g, '\r\n')],
  ['CR', replacing(/\n/g, '\r')],
  ['doubled line ends', replacing(/\n/g, '\r\r\n')],
  ['a byte-order mark', (text) => `\uFEFF${text}`],
  ['blank lines', (text) => `\n${text.replaceAll('\n', '\n \t\n')}`],
  ['no final line end', (text) => text.trimEnd()],
  ['padding at the end', (text) => `${text}\x1A\0\0`],
  ['trailing spaces', replacing(/\n/g, '  \n')],
  ['a title', (text) => `Root motion, take 2\n\n${text}`],
  ['a dated title', (text) => `2024-03-01\n${text}`],
  ['comments', (text) => `# exported\n// by us\n${text}# the end\n`],
  ['a typographic minus', (text) => text.replace(/ 0\.0\b/g, ' \u22120.0').replace(/,-/g, ',\u2212')],
];
const WORDED: Form[] = [
  ['upper case', (text) => text.toUpperCase()],
  ['lower case', (text) => text.toLowerCase()],
  ['tabs', replacing(/ +/g, '\t')],
  ['no-break spaces', replacing(/(\d) /g, '$1\u00A0')],
  ['decimal commas', decimalCommas],
];

describe('BVH', () => {
  test.each<Form>([
    ...ANY_FORMAT,
    ...WORDED,
    ['a brace on the name’s line', replacing(/\n *\{/g, ' {')],
    ['a joint on one line', replacing(/\{\n +(OFFSET 0 0 -2)\n +(CHANNELS 0)\n +\}/g, '{ $1 $2 }')],
    ['no indentation', replacing(/^ +/gm, '')],
    ['no space after the colons', replacing(/: /g, ':')],
    ['a space before the colons', replacing(/: /g, ' : ')],
    ['Frame Time before Frames', replacing(/(Frames.*\n)(Frame Time.*\n)/, '$2$1')],
    ['channels on two lines', replacing('Zposition ', 'Zposition\n')],
    ['commas between values', replacing(/(\.\d) /g, '$1,')],
    ['semicolons and decimal commas', (text) => decimalCommas(text.replace(/(\.\d) /g, '$1;'))],
    ['plus signs', replacing(/ 90/g, ' +90')],
  ])('%s', (_, save) => {
    const model = readBvh(save(LEG_BVH));
    expect(model.problems).toEqual([]);
    expect([posesOf(model), model.clip.frameRate.value]).toEqual([posesOf(readBvh(LEG_BVH)), 120]);
  });

  test.each(['Bip01 L Thigh', '左 大腿', 'rig:Thigh.L', 'Thigh Joint #2', 'End Site'])(
    'the name %s',
    (name) => {
      const { clip, problems } = readBvh(edited(LEG_BVH, 'Thigh\n  {', `${name} {`));
      expect([clip.skeleton.joints[1].name, problems]).toEqual([name, []]);
    },
  );
});

describe('Acclaim', () => {
  function expectClean(amc: string, asf: string) {
    const model = readAmc(amc, asf);
    expect([...readAsf(asf).problems, ...model.problems]).toEqual([]);
    expect(posesOf(model)).toEqual(posesOf(readAmc(LEG_AMC)));
  }
  const inRadians = replacing(/\b90(\.0)?\b/g, '1.57079633');

  test.each<Form>([
    ...ANY_FORMAT,
    ...WORDED,
    ['commas between values', replacing(/(\.\d) /g, '$1,')],
    ['commas after names too', replacing(/ /g, ', ')],
    ['no header', replacing(/^:.*\n/gm, '')],
    [':RADIANS', (text) => inRadians(text).replace(':DEGREES', ':RADIANS')],
    [':begin and :end around all frames', (text) => `${text.replace('1\n', ':begin\n1\n')}:end\n`],
    [':begin and :end around each', replacing(/^\d\n(?:.*\n){3}/gm, ':begin\n$&:end\n')],
    [':begin and :end within each', replacing(/^(\d\n)((?:.*\n){3})/gm, '$1:begin\n$2:end\n')],
    ['another bone order', replacing(/(root.*\n)(femur.*\n)/g, '$2$1')],
    ['indented lines', replacing(/^/gm, '  ')],
  ])('AMC with %s', (_, save) => expectClean(save(LEG_AMC), LEG_ASF));

  test.each<Form>([
    ...ANY_FORMAT.slice(0, -1),
    ...WORDED,
    ['commas and parentheses', replacing(/(direction|axis) (\d) (\S+) (\d)/g, '$1 ($2, $3, $4)')],
    ['no id or :units', replacing(/ +id.*\n|:units\n(?: .*\n)+/g, '')],
    ['angle rad', (text) => inRadians(text).replace('angle deg', 'angle rad')],
    [
      'masses, a skin and unknown keywords',
      (text) =>
        `${text.replace('id 1', 'id 1\nbodymass 2\ncofmass 1\ncolour red')}:skin\nleg.obj\n:vendor x\n1 2\n`,
    ],
    [':end closing the hierarchy', replacing(/ {2}begin\n(.*\n.*\n.*\n) {2}end\n$/, '$1:end\n')],
    [
      'the root in :bonedata',
      replacing(':bonedata\n', ':bonedata\nbegin\nid 0\nname root\ndirection 0 0 0\nlength 0\nend\n'),
    ],
    ['children before parents', replacing(/( +root pelvis\n)(.*\n.*\n)/, '$2$1')],
  ])('ASF with %s', (_, save) => expectClean(LEG_AMC, save(LEG_ASF)));

  test.each(['upper leg', '大腿', '左 大腿', 'leg 1'])('the name %s', (name) => {
    expectClean(LEG_AMC.replaceAll('femur', name), LEG_ASF.replaceAll('femur', name));
  });

  test('another axis order applies the same numbers in that order', () => {
    // Rx(90) and then Ry(90) take x to -z, as the clean file's Ry(90) does; the other way round, to +y.
    expectClean(LEG_AMC, edited(LEG_ASF, '0 90 0 XYZ', '90 90 0 XYZ'));
    const tibia = posesOf(readAmc(LEG_AMC, edited(LEG_ASF, '0 90 0 XYZ', '90 90 0 YXZ'))).slice(33, 36);
    expect(tibia).toEqual([3, 1, 0]);
  });
});

describe('exponential maps', () => {
  const format = textFormatById('expmap');
  const clean = expmapText(99, [{ 7: 0.5 }, { 2: 12.5, 4: -0.25, 98: 1 }]);
  const columns = (name: (index: number) => string) => (text: string) =>
    `${Array.from({ length: 99 }, (_, index) => name(index))}\n${text}`;

  test.each<Form>([
    ...ANY_FORMAT,
    ['spaces', replacing(/,/g, ' ')],
    ['tabs', replacing(/,/g, '\t')],
    ['semicolons', replacing(/,/g, ';')],
    ['commas and spaces', replacing(/,/g, ', ')],
    ['trailing commas', replacing(/\n/g, ',\n')],
    ['empty spreadsheet rows', replacing(/\n/g, `\n${','.repeat(98)}\n`)],
    ['semicolons and decimal commas', (text) => decimalCommas(text.replaceAll(',', ';'))],
    ['tabs and decimal commas', (text) => decimalCommas(text.replaceAll(',', '\t'))],
    ['quoted decimal commas', replacing(/(-?\d+)\.(\d+)/g, '"$1,$2"')],
    ['NumPy’s exponents', (text) => text.replace(/-?[\d.]+/g, (value) => Number(value).toExponential(18))],
    ['column names', columns((index) => `c${index}`)],
    ['column numbers', columns(String)],
  ])('%s', (_, save) => {
    const model = readText(format, save(clean));
    expect([format.recognizes(save(clean)), model.problems]).toEqual([true, []]);
    expect(posesOf(model)).toEqual(posesOf(readText(format, clean)));
  });
});

describe('cells that a spreadsheet has spoilt', () => {
  const read = (first: string) =>
    readText(textFormatById('expmap'), `${expmapText(117, [{ 0: 7 }])}${first}${',0.0'.repeat(116)}\n`);

  test.each([
    ['#N/A', 'non-finite-value'],
    ['#DIV/0!', 'non-finite-value'],
    ['#VALUE!', 'non-finite-value'],
    ['(0.5)', 'not-a-number'],
  ])('%s keeps its frame, holds the value before and is reported', (cell, code) => {
    const { clip, problems } = read(cell);
    expect([clip.frameCount, clip.values[117], problems.map((problem) => problem.code)]).toEqual([
      2,
      7,
      [code],
    ]);
  });
});

import { expect, it } from 'vitest';
import { bvhFormat } from '../../../src/core/formats/bvh/header';
import { readText } from '../../../src/core/formats/text/readText';
import { BoneSizes } from '../../../src/core/render/scene/boneSizes';
import { describeClip } from '../../../src/extension/viewer/wireClip';
import { Figure } from '../../../webview/figure/figure';

const joint = (name, offset, ...children) =>
  `JOINT ${name}\n{\nOFFSET ${offset}\nCHANNELS 0\n${children.join('\n')}\n}`;
const end = (offset) => `End Site\n{\nOFFSET ${offset}\n}`;
const limb = (x, y, half) => joint('a', `${x} ${y} 0`, joint('b', `0 ${-half} 0`, end(`0 ${-half} 0`)));
/** The chest is 120 cm above the soles, and no name is English. */
const person = (neck, x = 0) =>
  joint(
    'Becken',
    `${x} 90 0`,
    limb(10, 0, 45),
    limb(-10, 0, 45),
    joint('Brust', '0 30 0', limb(20, 20, 33), limb(-20, 20, 33), neck),
  );
const neckTo = (name, ...children) => joint('Hals', '0 22 0', joint(name, '0 10 0', ...children));

function build(...roots) {
  const text = `HIERARCHY\n${roots.map((root) => root.replace('JOINT', 'ROOT')).join('\n')}`;
  const { clip } = readText(bvhFormat, text);
  const figure = new Figure(describeClip(clip, { source: '', revision: 1, title: '' }), undefined);
  figure.show('rest');
  const { joints } = clip.skeleton;
  const { heads, inHead } = new BoneSizes(figure, joints);
  return {
    heads: heads.map(({ joint }) => joints[joint].name),
    radii: heads.map(({ radius }) => radius / figure.clip.placement.unit.value.metres),
    undrawn: joints.filter((_, index) => !figure.drawn[index]).map(({ name }) => name),
    covered: joints.filter((_, index) => inHead[index]).map(({ name }) => name),
  };
}

it('finds a head by shape, short of a crown joint', () => {
  expect(build(person(neckTo('Kopf', joint('Scheitel', '0 18 0', end('0 0 0'))))).heads).toEqual(['Kopf']);
});

it('draws no bones to the handles of inverse kinematics, unless real bones hang from them', () => {
  const handles = joint('ik_hand_root', '0 50 0', joint('ik_hand_gun', '30 0 0', end('0 0 0')));
  expect(build(person(handles)).undrawn).toEqual(['ik_hand_root', 'ik_hand_gun']);
  expect(build(person(joint('NeckIK', '0 5 0', neckTo('Kopf')))).undrawn).toEqual([]);
});

it('finds no head on a trunk that ends at the arms', () => {
  expect(build(person('')).heads).toEqual([]);
});

it('gives no head to a few joints, whatever they are called', () => {
  expect(build(joint('Hips', '0 0 0', neckTo('Head', end('0 18 0')))).heads).toEqual([]);
});

it('covers the bones of a face, and leaves a long braid', () => {
  const face = [joint('Eye', '3 8 9', end('0 0 2')), joint('Top', '0 18 0', end('0 18 0'))];
  const braid = joint('Braid', '0 5 -10', end('0 -70 0'));
  expect(build(person(neckTo('Head', ...face, braid))).covered).toEqual(['Eye', 'Top']);
});

it('sizes each head by its own body, however far apart the bodies stand', () => {
  const neck = neckTo('Head', end('0 18 0'));
  const { radii } = build(person(neck), person(neck, 900));
  // A head is 14 to 20 cm wide.
  expect(radii.map((radius) => radius > 7 && radius < 10)).toEqual([true, true]);
});

// IK rigs whose legs end at the knees, and whose feet hang from the root.
import { expect, it } from 'vitest';
import { measureMotion, parseClip } from '../../../src/api';
import { findGait } from '../../../src/core/analysis/gait/findGait';
import { findLegs } from '../../../src/core/analysis/gait/legs';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { findHumanoids } from '../../../src/core/model/humanoid/findHumanoids';
import { GltfFile } from '../../support/gltfFiles';

/** `feet` are the names from the root down to the end of each foot, each 0.1 ahead of the last. */
async function rigWith(feet: string[]) {
  const nodes = [];
  function add(name: string, parent: number, translation: number[]): number {
    nodes[parent]?.children.push(nodes.length);
    return nodes.push({ name, translation, children: [] }) - 1;
  }
  const body = add('Body', add('Root', -1, [0, 0, 0]), [0, 1, 0]);
  for (const [side, x] of Object.entries({ L: 0.1, R: -0.1 })) {
    add(`LowerLeg.${side}`, add(`UpperLeg.${side}`, body, [x, 0, 0]), [0, -0.5, 0]);
    feet.reduce((parent, name) => add(`${name}.${side}`, parent, parent ? [0, 0, 0.1] : [x, 0, 0]), 0);
  }
  const file = new GltfFile({ nodes, skins: [{ joints: [...nodes.keys()] }] });
  return (await parseClip('a.glb', file.animate('Go', [0, 'translation', [0, 1], [0, 0, 0, 0, 0, 1]]).glb()))
    .clip;
}

it.each([
  [['Foot'], 'Foot'],
  [['Foot', 'Toe'], 'Toe'],
  [['Ctrl', 'Pivot', 'Foot'], 'Foot'],
])('finds the feet of the chain %j for gait, and makes no leg of it', async (feet, toe) => {
  const clip = await rigWith(feet);
  const nameOf = (index: number) => clip.skeleton.joints[index].name;
  const [{ roles }] = findHumanoids(clip);
  const leg = ['leftUpperLeg', 'leftLowerLeg', 'leftFoot'].map((role) => nameOf(roles.get(role).index));
  expect(leg).toEqual(['UpperLeg.L', 'LowerLeg.L', 'Foot.L']);
  const placement = placeClip(clip);
  const found = findGait(clip, placement).subjects[0].feet.flatMap((foot) => [foot.heel, foot.toe]);
  expect(found.map(nameOf)).toEqual(['Foot.L', `${toe}.L`, 'Foot.R', `${toe}.R`]);
  expect(findLegs(clip, placement)).toBeUndefined();
});

it('measures the skating of such feet', async () => {
  // They glide along the floor at 1 m/s.
  const { skatingRatio, penetration } = measureMotion(await rigWith(['Foot', 'Toe']));
  expect([skatingRatio, penetration]).toEqual([1, 0]);
});

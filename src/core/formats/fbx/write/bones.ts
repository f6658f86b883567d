// Bones as models, and their keys as a take.
import { t } from '@vscode/l10n';
import { setChannelRotation } from '../../../model/euler';
import { Refusal } from '../../../model/refusal';
import { AXES, EMPTY_SKELETON, type Joint, type Skeleton } from '../../../model/skeleton';
import { type Transform, TRANSFORM_PARTS } from '../../scene/scene';
import type { Armature, Bone } from '../../writing/rig/armature';
import { KEY_FLAGS } from '../curves';
import { MOVING_PROPERTIES, TICKS_PER_SECOND } from '../takes';
import { double, encodedArray, type EncodedRecord, fields, record } from './encode';
import { type FbxObjects, P, properties, SCENE } from './objects';

const LETTERS = { translation: 'T', rotation: 'R', scale: 'S' } as const;

/** FBX's default order: X is applied first. */
const XYZ: Skeleton = { ...EMPTY_SKELETON, eulerConvention: 'extrinsic' };
const XYZ_JOINT: Joint = {
  name: '',
  parent: -1,
  offset: [0, 0, 0],
  channels: AXES.map((axis) => ({ name: '', kind: 'rotation', axis })),
  firstColumn: 0,
  translation: 'replace',
  tips: [],
};

/** Euler angles in degrees for each quaternion, nearest to the previous key's so that curves do not jump. */
function eulerAngles(quaternions: ArrayLike<number>, start: ArrayLike<number> = [0, 0, 0]): Float64Array {
  const angles = new Float64Array((quaternions.length / 4) * 3);
  const [rotation, latest] = [new Float64Array(4), Float64Array.from(start)];
  for (let key = 0; key * 4 < quaternions.length; key++) {
    for (let i = 0; i < 4; i++) rotation[i] = quaternions[key * 4 + i];
    setChannelRotation(XYZ, XYZ_JOINT, rotation, latest, 0);
    angles.set(latest, key * 3);
  }
  return angles;
}

function restValues({ rest }: Bone, path: keyof Transform): number[] {
  return Array.from(path === 'rotation' ? eulerAngles(rest.rotation) : rest[path]);
}

/** Returns each bone's model. Several roots go under a null, as Unreal wants one. */
export function addBones(objects: FbxObjects, { name, bones, size }: Armature): bigint[] {
  let top = SCENE;
  if (bones.filter(({ parent }) => parent < 0).length > 1) {
    top = objects.addModel(name, 'Null', SCENE);
    objects.connect(objects.add('NodeAttribute', name, 'Null', fields({ TypeFlags: 'Null' })), top);
  }
  const models: bigint[] = [];
  for (const bone of bones) {
    const transform = TRANSFORM_PARTS.map((path) =>
      P.transform(MOVING_PROPERTIES[LETTERS[path]], restValues(bone, path)),
    );
    const model = objects.addModel(bone.name, 'LimbNode', models[bone.parent] ?? top, transform);
    const attribute = [properties(P.double('Size', size / 2)), ...fields({ TypeFlags: 'Skeleton' })];
    objects.connect(objects.add('NodeAttribute', bone.name, 'LimbNode', attribute), model);
    models.push(model);
  }
  return models;
}

/** The time of each frame. */
export function ticksOf(frameCount: number, frameRate: number): BigInt64Array {
  const step = TICKS_PER_SECOND / frameRate;
  if (step < 1 || step * frameCount >= 2 ** 63)
    throw new Refusal('export', t`FBX's times cannot hold these frames. Check the rate.`);
  return BigInt64Array.from({ length: frameCount }, (_, index) => BigInt(Math.round(index * step)));
}

/** Returns the take's entry in the list that older readers go by. */
export function addTake(
  objects: FbxObjects,
  name: string,
  bones: readonly Bone[],
  models: readonly bigint[],
  ticks: BigInt64Array,
): EncodedRecord {
  const end = ticks[ticks.length - 1];
  const span = ['Local', 'Reference'].flatMap((kind) => [
    P.time(`${kind}Start`, 0n),
    P.time(`${kind}Stop`, end),
  ]);
  const stack = objects.add('AnimationStack', name, '', [properties(...span)]);
  const layer = objects.connect(objects.add('AnimationLayer', name, '', []), stack);
  const times = encodedArray(ticks);
  const interpolation = fields({
    KeyAttrFlags: Int32Array.of(KEY_FLAGS.linear),
    KeyAttrDataFloat: new Float32Array(4),
    KeyAttrRefCount: Int32Array.of(ticks.length),
  });
  bones.forEach((bone, index) => {
    for (const path of TRANSFORM_PARTS) {
      const keys = bone.keys[path];
      if (!keys) continue;
      const rest = restValues(bone, path);
      const values = path === 'rotation' ? eulerAngles(keys, rest) : keys;
      const defaults = properties(...AXES.map((axis) => P.number(`d|${'XYZ'[axis]}`, rest[axis])));
      const curveNode = objects.connect(
        objects.add('AnimationCurveNode', LETTERS[path], '', [defaults]),
        layer,
      );
      objects.connect(curveNode, models[index], MOVING_PROPERTIES[LETTERS[path]]);
      for (const axis of AXES) {
        const curve = fields({
          Default: double(rest[axis]),
          KeyVer: 4008,
          KeyTime: times,
          KeyValueFloat: new Float32Array(ticks.length).map((_, key) => values[key * 3 + axis]),
        });
        objects.connect(
          objects.add('AnimationCurve', '', '', [...curve, ...interpolation]),
          curveNode,
          `d|${'XYZ'[axis]}`,
        );
      }
    }
  });
  return record(
    'Take',
    [name],
    [
      ...fields({ FileName: `${name}.tak` }),
      record('LocalTime', [0n, end]),
      record('ReferenceTime', [0n, end]),
    ],
  );
}

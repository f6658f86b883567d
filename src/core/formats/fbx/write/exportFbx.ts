import type { LengthUnit } from '../../../model/clipBase';
import { LENGTH_UNITS } from '../../../model/units';
import type { Exporter } from '../../writing/exporter';
import { armatureOf } from '../../writing/rig/armature';
import { CUSTOM_TIME_MODE, TIME_MODE_RATES } from '../takes';
import { addBones, addTake, ticksOf } from './bones';
import { CREATION_TIME, encodeFile, type EncodedRecord, fields, FILE_ID, record, VERSION } from './encode';
import { materialNotes } from './materials';
import { addMeshes } from './meshes';
import { FbxObjects, P, properties, SCENE } from './objects';

const CREATOR = 'Mocap Workbench';

function timeModeOf(frameRate: number): number {
  const mode = TIME_MODE_RATES.indexOf(frameRate);
  return mode >= 0 ? mode : CUSTOM_TIME_MODE;
}

function header(): EncodedRecord[] {
  const date = { Version: 1000, Year: 1970, Month: 1, Day: 1 };
  const stamp = { ...date, Hour: 10, Minute: 0, Second: 0, Millisecond: 0 };
  return [
    record(
      'FBXHeaderExtension',
      [],
      [
        ...fields({ FBXHeaderVersion: 1003, FBXVersion: VERSION, EncryptionType: 0 }),
        record('CreationTimeStamp', [], fields(stamp)),
        ...fields({ Creator: CREATOR }),
      ],
    ),
    ...fields({ FileId: FILE_ID, CreationTime: CREATION_TIME, Creator: CREATOR }),
  ];
}

function globalSettings(unit: LengthUnit, frameRate: number, endTicks: bigint): EncodedRecord {
  const axes = Object.entries({ UpAxis: 1, FrontAxis: 2, CoordAxis: 0, OriginalUpAxis: 1 });
  const centimetres = unit.metres / LENGTH_UNITS.cm.metres;
  return record(
    'GlobalSettings',
    [],
    [
      ...fields({ Version: 1000 }),
      properties(
        ...axes.flatMap(([name, axis]) => [P.integer(name, axis), P.integer(`${name}Sign`, 1)]),
        P.double('UnitScaleFactor', centimetres),
        P.double('OriginalUnitScaleFactor', centimetres),
        P.choice('TimeMode', timeModeOf(frameRate)),
        P.time('TimeSpanStart', 0n),
        P.time('TimeSpanStop', endTicks),
        P.double('CustomFrameRate', frameRate),
      ),
    ],
  );
}

/** Some readers leave out what comes before "::", taking it for the object's class. */
const safeName = (name: string): string => name.replace(/\p{Cc}|(?<=:):/gu, '_');

export const exportFbx: Exporter = (source) => {
  const { clip, placement } = source;
  // Unreal and three.js take lengths for centimetres, whatever the file states.
  const unit = source.isUnitChosen || clip.format === 'fbx' ? placement.unit.value : LENGTH_UNITS.cm;
  const armature = armatureOf(source, { label: 'FBX', unit, keyBytes: 12, safeName });
  const frameRate = placement.frameRate.value;
  const ticks = ticksOf(clip.frameCount, frameRate);

  const objects = new FbxObjects();
  const models = addBones(objects, armature);
  addMeshes(objects, armature, models);
  const isAnimated = armature.bones.some(({ keys }) => keys.rotation);
  const takeName = isAnimated ? safeName(clip.takeName || source.name) : '';
  const takes = isAnimated ? [addTake(objects, takeName, armature.bones, models, ticks)] : [];

  const document = record(
    'Document',
    [1n, 'Scene', 'Scene'],
    [properties(P.text('ActiveAnimStackName', takeName)), ...fields({ RootNode: SCENE })],
  );
  const file = encodeFile([
    ...header(),
    globalSettings(unit, frameRate, ticks.at(-1) ?? 0n),
    record('Documents', [], [...fields({ Count: 1 }), document]),
    record('References', [], []),
    ...objects.sections(),
    record('Takes', [], [...fields({ Current: takeName }), ...takes]),
  ]);
  return { chunks: [file], notes: [...armature.notes, ...materialNotes(armature)] };
};

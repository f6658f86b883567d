/** Apart from the repairs themselves, so that activation can register them without loading them. */
export const REPAIR_IDS = [
  'mocap.crop',
  'mocap.resample',
  'mocap.setRate',
  'mocap.loop',
  'mocap.scale',
  'mocap.changeUnits',
  'mocap.changeUpAxis',
  'mocap.putOnFloor',
  'mocap.centre',
  'mocap.playInPlace',
  'mocap.zeroRoot',
  'mocap.mirror',
  'mocap.changeRotationOrder',
  'mocap.deleteJoint',
  'mocap.dropPositions',
  'mocap.unwrapAngles',
] as const;

export type RepairId = (typeof REPAIR_IDS)[number];

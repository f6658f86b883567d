export const BLOCK_BYTES = 512;
export const WORD_MAX = 0xffff;
export const MAX_PARAMETER_BLOCKS = 255;
export const MAX_GROUPS = 127;
/** A column-major 4×4 matrix and its reliability. */
export const ROTATION_FLOATS = 17;

export type Processor = 'intel' | 'dec' | 'mips';
export type Storage = 'integer' | 'float';
export type ParameterType = 'char' | 'byte' | 'integer' | 'float';
export type Sign = 'signed' | 'unsigned';

/** The size of one stored coordinate or analog sample. */
export const VALUE_BYTES = { integer: 2, float: 4 } as const satisfies Record<Storage, number>;

/** The fourth byte of the parameter section. */
export const PROCESSOR_CODES = { intel: 84, dec: 85, mips: 86 } as const satisfies Record<Processor, number>;

/** A type's code in a record; its magnitude is the size of one value. */
export const TYPE_CODES = { char: -1, byte: 1, integer: 2, float: 4 } as const satisfies Record<
  ParameterType,
  number
>;

/** Blocks are numbered from 1. */
export function offsetOfBlock(blockNumber: number): number {
  return (blockNumber - 1) * BLOCK_BYTES;
}

/** The bytes from this length to the end of its last block. */
export function paddingAfter(length: number): number {
  return (BLOCK_BYTES - (length % BLOCK_BYTES)) % BLOCK_BYTES;
}

/** A frame number as TRIAL stores it: two unsigned words, the low one first. */
export function frameNumberWords(frameNumber: number): number[] {
  return [frameNumber % (WORD_MAX + 1), Math.floor(frameNumber / (WORD_MAX + 1))];
}

export interface HeaderEvent {
  readonly label: string;
  readonly time: number;
  readonly displayFlag: number;
}

/** The first block, as stored. `C3dLayout` has the values that the data is read by. */
export interface C3dHeader {
  readonly parameterBlock: number;
  readonly pointCount: number;
  /** Channels × samples a frame. */
  readonly analogValuesPerFrame: number;
  readonly firstFrame: number;
  readonly lastFrame: number;
  readonly maxInterpolationGap: number;
  /** Negative for float storage. */
  readonly scale: number;
  readonly dataBlock: number;
  readonly analogSamplesPerFrame: number;
  readonly frameRate: number;
  readonly events: readonly HeaderEvent[];
}

/** Offsets count bytes from the start of the file, and byte arrays are views of the file's own. */
interface RecordBase {
  readonly name: string;
  /** Positive, for a group and for its parameters. */
  readonly groupId: number;
  readonly locked: boolean;
  readonly description: string;
  readonly offset: number;
  /** Where the word that leads to the next record is. */
  readonly linkOffset: number;
  /** Where the description's length is, or would be: some writers leave it out. */
  readonly descriptionOffset: number;
  /** The whole record, with any slack before the next. */
  readonly bytes: Uint8Array;
}

export interface C3dGroup extends RecordBase {
  readonly kind: 'group';
}

export interface C3dParameter extends RecordBase {
  readonly kind: 'parameter';
  readonly type: ParameterType;
  /** The first varies fastest; for text it is the width. A scalar has none. */
  readonly dimensions: readonly number[];
  readonly dataOffset: number;
  readonly data: Uint8Array;
}

/** A parameter's value as the file holds it. Text stays bytes, so what did not decode survives an edit. */
export type StoredValue = Pick<C3dParameter, 'type' | 'dimensions' | 'data'>;

export type C3dRecord = C3dGroup | C3dParameter;

export interface RotationLayout {
  readonly dataOffset: number;
  readonly segmentCount: number;
  readonly samplesPerFrame: number;
  /** Whole frames that the file holds, at most the trial's. */
  readonly frameCount: number;
}

export function rotationFrameBytes({
  segmentCount,
  samplesPerFrame,
}: Pick<RotationLayout, 'segmentCount' | 'samplesPerFrame'>): number {
  return segmentCount * samplesPerFrame * ROTATION_FLOATS * 4;
}

/** Where the samples are, once the header, the parameters and the file's size are reconciled. */
export interface C3dLayout {
  readonly dataOffset: number;
  readonly frameBytes: number;
  /** Whole frames that the file holds, at most the number it declares. */
  readonly frameCount: number;
  readonly firstFrame: number;
  readonly pointCount: number;
  readonly channelCount: number;
  /** 0 without channels. */
  readonly samplesPerFrame: number;
  /** Above zero. Multiplies integer coordinates, and residuals in either storage. */
  readonly pointScale: number;
  readonly rotations?: RotationLayout;
  /** The header and the parameters disagree on a frame's size, and the file's length bears out neither. */
  readonly isDoubtful?: true;
}

/** A file's structure, with the place of everything in its bytes, so that an edit can be a patch. */
export interface C3dFile {
  /** The array that was read, not a copy. */
  readonly bytes: Uint8Array;
  readonly encoding: string;
  readonly processor: Processor;
  readonly storage: Storage;
  readonly header: C3dHeader;
  readonly layout: C3dLayout;
  /** From the section's four leading bytes to the end of its last sound record. */
  readonly parameterSection: { readonly offset: number; readonly endOffset: number };
  /** Groups and parameters in file order. A parameter can precede its group, or lack one. */
  readonly records: readonly C3dRecord[];
}

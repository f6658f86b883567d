import type { MeasureValues } from '../analysis/measures/definitions';
import type { BatchItem, Fact, LengthUnit } from '../model/clipBase';

/** What a row says about a readable clip. It lacks `height`, `unit`, `qualityCount` and `motion` until it is measured. */
export interface ClipMeasures {
  /** 0 for a skeleton without motion. */
  readonly frameCount: number;
  readonly frameRate: Fact<number>;
  readonly durationSeconds: number;
  /** Joints, or a trial's markers without its model outputs. */
  readonly jointCount: number;
  readonly kind: 'skeleton' | 'markers';
  /** Equal for clips with the same joint names and parents, or marker names. Absent without any. */
  readonly skeletonKey?: string;
  /** The figure's usual extent in the file's units: its height, if it stands. Absent if there is no figure. */
  readonly height?: number;
  readonly unit?: Fact<LengthUnit>;
  /** Which clip this is, where the file holds several. */
  readonly item?: Pick<BatchItem, 'index' | 'count'>;
  /** Faults that the quality scan found. Absent if it could not run. */
  readonly qualityCount?: number;
  readonly motion?: MeasureValues;
}

/** One file of a folder, as plain data of a fixed size. */
export interface ClipRow {
  /** Names the file: a path in the CLI; in the editor, the path below the scanned folder, with `/`. */
  readonly path: string;
  /** `bvh`, `asf`, `amc`, `c3d`…; `folder` for one that could not be listed. */
  readonly format: string;
  /** Absent if nothing in the file is usable. */
  readonly clip?: ClipMeasures;
  /** The file's own, without its skeleton's. */
  readonly errorCount: number;
  readonly warningCount: number;
  /** Of the file's bytes. */
  readonly digest?: string;
  /** An AMC for which no ASF was found. */
  readonly lacksSkeleton?: boolean;
  /** Why the file could not be read, or why nothing in it is usable. */
  readonly failure?: string;
}

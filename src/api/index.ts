// The package's exports. All that this file names is public, and docs/api.md lists it.
export {
  cyclesCsv,
  gaitCycles,
  type GaitCycleOptions,
  gaitReport,
  type GaitReportOptions,
  meanCycles,
} from './cycles';
export {
  compareClips,
  factsOf,
  findGait,
  type Facts,
  measureMotion,
  plateLoads,
  positionsOf,
} from './measure';
export { parseClip, readClip, type ParseOptions, type Reading, type ReadOptions } from './read';
export { renderClip, type RenderClipOptions } from './render';
export {
  joinClips,
  operations,
  retargetClip,
  type RetargetedClip,
  transformClip,
  type TransformedClip,
} from './transform';
export { exportClip, type ExportedFile, saveClip } from './write';
export { type EmgChannel, emgChannels } from '../core/analysis/emg/emgChannels';
export { type EmgFault, emgFaults } from '../core/analysis/emg/emgFaults';
export { type Reliability, reliabilityOf } from '../core/model/estimates';
export type { SaveOptions } from '../app/save';
export { type CompareOptions, type Comparison } from '../core/analysis/compare/comparison';
export type { PlateLoads, PlateRefusal } from '../core/model/plates/loads';
export type { GaitCycles } from '../core/analysis/cycles/cycles';
export { summarizeStrides } from '../core/analysis/cycles/strideParameters';
export type { Gait, GaitOptions } from '../core/analysis/gait/gait';
export type { MeasureOptions, MotionMeasures } from '../core/analysis/measures/definitions';
export { type ExportOptions } from '../core/formats/writing/exporter';
export type { Clip, SkeletonClip } from '../core/model/clip';
export type { MarkerTrial } from '../core/model/markerTrial';
export { namesOf } from '../core/model/positions';
export type { Skin } from '../core/model/skin';
export type { Problem } from '../core/model/problem';
export type { OperationRequest } from '../core/operations';
export type { JoinedClip } from '../core/operations/cleanup/join';
export { fitSkeleton, type FittedSkeleton } from '../core/operations/fit/fitSkeleton';
export type { JointMap } from '../core/operations/retarget/jointMap';
export { Refusal, Refusal as CompareRefused, Refusal as ExportRefused } from '../core/model/refusal';

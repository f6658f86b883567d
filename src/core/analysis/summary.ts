import { type Clip, type Fact, frameNumberOf, type SkeletonClip, type UpAxis } from '../model/clip';
import type { MarkerTrial } from '../model/markerTrial';
import type { Stage } from '../model/stage';

export interface SummaryRow {
  readonly label: string;
  readonly value: string;
}

const STANDING = { stated: '', assumed: ', assumed', user: ', set by you' };

function row(label: string, value: string | number): SummaryRow {
  return { label, value: String(value) };
}

function rounded(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

function factRow<T>(label: string, { value, source }: Fact<T>, show: (value: T) => string): SummaryRow {
  return row(label, show(value) + STANDING[source]);
}

/** Such as `+Y`. */
export function upAxisName({ axis, sign }: UpAxis): string {
  return (sign > 0 ? '+' : '-') + 'XYZ'[axis];
}

function timeRows(clip: Clip, { frameRate }: Stage): SummaryRow[] {
  const { frameCount } = clip;
  if (frameCount === 0) return [row('Frames', 'none')];
  const [first, last] = [frameNumberOf(clip, 0), frameNumberOf(clip, frameCount - 1)];
  const seconds = `${(frameCount / frameRate.value).toFixed(2)} s`;
  return [
    row(
      'Frames',
      first === 1 && last === frameCount ? frameCount : `${frameCount}, numbered ${first} to ${last}`,
    ),
    factRow('Frame rate', frameRate, (rate) => `${rounded(rate, 5)} fps`),
    row('Duration', frameRate.source === 'assumed' ? `${seconds} at the assumed rate` : seconds),
  ];
}

const ROOT_STEPS =
  'Steps from row to row. The height and tilt at the start are not stored, so as stored ' +
  'the figure can lean and its floor can slope; that is no defect.';

function skeletonRows({ skeleton, hasRootSteps }: SkeletonClip): SummaryRow[] {
  const rows = [row('Joints', skeleton.joints.length), row('Channels', skeleton.columnCount)];
  return hasRootSteps ? [...rows, row('Root', ROOT_STEPS)] : rows;
}

function arrayRows({ points, body, item }: MarkerTrial, storedAs: string): SummaryRow[] {
  return [
    row('Array', storedAs),
    ...(item ? [row('Item', `${item.index} of 0 to ${item.count - 1}: ${item.name}`)] : []),
    row('Joints', points.length),
    body ? factRow('Layout', body.layout, String) : row('Layout', 'none recognised'),
  ];
}

function trialRows({ points, subjects, analog, forcePlates, events, rotations }: MarkerTrial): SummaryRow[] {
  const markerCount = points.filter(({ kind }) => kind === 'marker').length;
  const subjectNames = subjects.map(({ name }) => name).filter(Boolean);
  const plateTypes = [...new Set(forcePlates.map(({ type }) => type))].join(' and ');
  const rows = [row('Markers', markerCount)];
  if (points.length > markerCount) rows.push(row('Model outputs', points.length - markerCount));
  if (rotations?.names.length) rows.push(row('Segment rotations', rotations.names.length));
  if (subjectNames.length > 0) rows.push(row('Subjects', subjectNames.join(', ')));
  if (analog.channels.length > 0) {
    rows.push(row('Analog channels', `${analog.channels.length} at ${rounded(analog.rate, 6)} Hz`));
  }
  if (forcePlates.length > 0) rows.push(row('Force plates', `${forcePlates.length} of type ${plateTypes}`));
  if (events.length > 0) rows.push(row('Events', events.length));
  return rows;
}

/** A clip's main facts as plain text, with each guess marked as one. */
export function summarize(clip: Clip, stage: Stage): SummaryRow[] {
  const space = [factRow('Unit', stage.unit, ({ name }) => name), factRow('Up axis', stage.up, upAxisName)];
  return [
    row('Format', clip.format.toUpperCase()),
    ...timeRows(clip, stage),
    ...(clip.kind === 'skeleton'
      ? skeletonRows(clip)
      : clip.storedAs
        ? arrayRows(clip, clip.storedAs)
        : trialRows(clip)),
    ...(stage.noFigure ? [] : space),
  ];
}

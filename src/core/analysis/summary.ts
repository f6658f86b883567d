import { t } from '@vscode/l10n';
import { toDigits } from '../model/arithmetic';
import { bodyText, type Clip, frameNumberOf, type SkeletonClip } from '../model/clip';
import type { Fact } from '../model/clipBase';
import { tickCountOf } from '../model/frameClock';
import type { MarkerTrial } from '../model/markerTrial';
import type { Placement } from '../model/placement';
import { upAxisName } from '../model/upAxis';
import { rateText, withSource } from '../model/wording';

export interface SummaryRow {
  readonly label: string;
  readonly value: string;
}

function row(label: string, value: string | number): SummaryRow {
  return { label, value: String(value) };
}

function factRow<T>(label: string, fact: Fact<T>, show: (value: T) => string): SummaryRow {
  return row(label, withSource(show(fact.value), fact));
}

function timeRows(clip: Clip, { frameRate }: Placement): SummaryRow[] {
  const { frameCount } = clip;
  if (frameCount === 0) return [row(t`Frames`, t`none`)];
  const [first, last] = [frameNumberOf(clip, 0), frameNumberOf(clip, frameCount - 1)];
  const seconds = `${(tickCountOf(clip) / frameRate.value).toFixed(2)} s`;
  return [
    row(
      t`Frames`,
      first === 1 && last === frameCount ? frameCount : t`${frameCount}, numbered ${first} to ${last}`,
    ),
    row(t`Frame rate`, rateText(frameRate)),
    row(t`Duration`, frameRate.source === 'assumed' ? t`${seconds} at the assumed rate` : seconds),
  ];
}

function itemRows({ item, takeName }: Clip): SummaryRow[] {
  if (item) return [row(t`Item`, t`${item.index} of 0 to ${item.count - 1}: ${item.name}`)];
  return takeName ? [row(t`Item`, takeName)] : [];
}

function skeletonRows(clip: SkeletonClip): SummaryRow[] {
  const { skeleton, hasRootSteps, meshCount } = clip;
  const rows = [
    ...itemRows(clip),
    row(t`Joints`, skeleton.joints.length),
    row(t`Channels`, skeleton.columnCount),
  ];
  if (clip.smpl) rows.push(row(t`Body`, bodyText(clip.smpl)));
  if (meshCount) rows.push(row(t`Meshes`, meshCount));
  if (!hasRootSteps) return rows;
  const steps = t`Steps from row to row. The height and tilt at the start are not stored, so as stored the figure can lean and its floor can slope; that is no defect.`;
  return [...rows, row(t`Root`, steps)];
}

function arrayRows(trial: MarkerTrial, storedAs: string): SummaryRow[] {
  const { points, body } = trial;
  return [
    row(t`Array`, storedAs),
    ...itemRows(trial),
    row(t`Joints`, points.length),
    body ? factRow(t`Layout`, body.layout, String) : row(t`Layout`, t`none recognised`),
  ];
}

function trialRows({ points, subjects, analog, forcePlates, events, rotations }: MarkerTrial): SummaryRow[] {
  const markerCount = points.filter(({ kind }) => kind === 'marker').length;
  const subjectNames = subjects.map(({ name }) => name).filter(Boolean);
  const plateTypes = [...new Set(forcePlates.map(({ type }) => type))].join(t` and `);
  const rows = [row(t`Markers`, markerCount)];
  if (points.length > markerCount) rows.push(row(t`Model outputs`, points.length - markerCount));
  if (rotations?.names.length) rows.push(row(t`Segment rotations`, rotations.names.length));
  if (subjectNames.length > 0) rows.push(row(t`Subjects`, subjectNames.join(', ')));
  if (analog.channels.length > 0) {
    rows.push(row(t`Analog channels`, t`${analog.channels.length} at ${toDigits(analog.rate, 6)} Hz`));
  }
  if (forcePlates.length > 0) rows.push(row(t`Force plates`, t`${forcePlates.length} of type ${plateTypes}`));
  if (events.length > 0) rows.push(row(t`Events`, events.length));
  return rows;
}

/** A clip's main facts as plain text, with each guess marked as one. */
export function summarize(clip: Clip, placement: Placement): SummaryRow[] {
  const space = [
    factRow(t`Unit`, placement.unit, ({ name }) => name),
    factRow(t`Up axis`, placement.up, upAxisName),
  ];
  return [
    row(t`Format`, clip.format.toUpperCase()),
    ...timeRows(clip, placement),
    ...(clip.kind === 'skeleton'
      ? skeletonRows(clip)
      : clip.storedAs
        ? arrayRows(clip, clip.storedAs)
        : [...itemRows(clip), ...trialRows(clip)]),
    ...(placement.noFigure ? [] : space),
  ];
}

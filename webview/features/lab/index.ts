import './lab.css';
import './gapChart';
import { t } from '@vscode/l10n';
import { html, nothing } from 'lit';
import type { PlateLayout } from '../../../src/core/queries/labQueries';
import { countsOf } from '../../figure/clipFacts';
import { hasScene, toggles } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import { answers, post } from '../../state/host';
import { mainClip } from '../../state/viewerState';
import { icon } from '../../ui/controls';
import { defineElement } from '../../ui/element';
import { platesLayer } from './platesLayer';
import { segmentsLayer } from './segmentsLayer';
import { labState } from './state';
import { askForTracks, isTrackShown, mainTracks, receiveTracks, TRACK_LAYERS } from './tracks';

const MAX_FAULTS = 3;

const hasPlates = (): boolean => countsOf(mainClip()).plates > 0;

function baselineNote({ plates }: PlateLayout): string {
  const numbers = plates.flatMap(({ baselineRemoved }, index) => (baselineRemoved ? [index + 1] : []));
  if (numbers.length === 0) return t`No baseline removed: no usable plate is ever empty`;
  if (numbers.length === plates.length) return t`Force baseline removed`;
  return numbers.length === 1
    ? t`Force baseline removed from plate ${numbers[0]}`
    : t`Force baseline removed from plates ${numbers.join(', ')}`;
}

/** What someone reading forces must know: that a baseline is removed, and which plates give none. */
defineElement('mocap-plate-notes', () => {
  const { removeBaseline, showPlates } = labState;
  if (!hasPlates()) return nothing;
  const layout = answers.get('plateLayout', { removeBaseline });
  if (!layout) return nothing;
  const faults = layout.plates.flatMap(({ fault }, index) =>
    fault && showPlates ? [t`Force plate ${index + 1} is unsupported: it ${fault}.`] : [],
  );
  const unlisted = faults.splice(MAX_FAULTS).length;
  if (unlisted > 0) faults.push(t`And ${unlisted} more.`);
  return html`<div role="status">
    ${removeBaseline ? html`<p class="information">${icon('info')}${baselineNote(layout)}</p>` : nothing}
    ${faults.map((fault) => html`<p class="warning">${icon('warning')}${fault}</p>`)}
  </div>`;
});

/** Which files are laid over the motion, since their names alone may have paired them. */
defineElement('mocap-track-notes', () => {
  const shown = hasScene() ? (mainTracks()?.filter(isTrackShown) ?? []) : [];
  return html`<div role="status">
    ${shown.map(({ kind, title, overlaps }) =>
      overlaps
        ? html`<p class=${kind}>
            ${icon('circle-filled')}${kind === 'forces' ? t`Forces: ${title}` : t`Markers: ${title}`}
          </p>`
        : html`<p class="warning">
            ${icon('warning')}${t`${title} has no time in common with the motion.`}
          </p>`,
    )}
  </div>`;
});

const hasTrack = (kind: string) => (): boolean =>
  hasScene() && !!mainTracks()?.some((it) => it.kind === kind);

/** Force plates, a trial's forces and markers from other files, segment rotations and the gap chart. */
export const LAB: Feature = {
  // prettier-ignore
  commands: [
    { id: 'plates', label: t`Force plates`, key: 'Shift+P', place: 'show.forces',
      enabled: () => hasScene() && hasPlates(), ...toggles(labState, 'showPlates') },
    { id: 'removeBaseline', label: t`Remove force baseline`, key: 'Z', place: 'show.forces',
      enabled: hasPlates, ...toggles(labState, 'removeBaseline') },
    { id: 'trialForces', label: t`Ground reactions`, place: 'show.forces',
      enabled: hasTrack('forces'), ...toggles(labState, 'showTrialForces') },
    { id: 'trialMarkers', label: t`The trial’s markers`, place: 'show.markers',
      enabled: hasTrack('markers'), ...toggles(labState, 'showTrialMarkers') },
    { id: 'chooseTrack', label: t`Lay forces or markers over it…`, place: 'more.add',
      enabled: () => hasScene() && mainTracks() !== undefined, run: () => post({ type: 'chooseTrack' }) },
    { id: 'segmentAxes', label: t`Segment axes`, key: 'Shift+A', place: 'show.figure',
      enabled: () => hasScene() && countsOf(mainClip()).segments > 0, ...toggles(labState, 'showSegmentAxes') },
  ],
  bottomTabs: [
    {
      id: 'gaps',
      label: () => t`Gaps`,
      key: 'G',
      offered: (clip) =>
        clip?.figure.kind === 'markers' &&
        clip.frameCount > 0 &&
        clip.figure.points.some(({ kind }) => kind === 'marker'),
      render: () => html`<mocap-gap-chart class="column"></mocap-gap-chart>`,
    },
  ],
  badges: [() => html`<mocap-plate-notes></mocap-plate-notes><mocap-track-notes></mocap-track-notes>`],
  figureLayers: [platesLayer, segmentsLayer, ...TRACK_LAYERS],
  receive: receiveTracks,
  start: askForTracks,
};

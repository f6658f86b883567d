import './lab.css';
import './gapChart';
import { t } from '@vscode/l10n';
import { html } from 'lit';
import type { Feature } from '../feature';
import { mainClip } from '../state/viewerState';
import { hasScene, toggles, type FromState } from '../viewerCommand';
import { platesLayer } from './platesLayer';
import { segmentsLayer } from './segmentsLayer';
import { countsOf } from './trialCounts';

const hasPlates: FromState<boolean> = (state) => countsOf(mainClip(state)).plates > 0;

/** Force plates, segment rotations and the gap chart. */
export const LAB: Feature = {
  // prettier-ignore
  commands: [
    { id: 'plates', label: t`Force plates`, key: 'Shift+P', place: 'show',
      enabled: (state) => hasScene(state) && hasPlates(state), ...toggles('showPlates') },
    { id: 'removeBaseline', label: t`Remove force baseline`, key: 'Z', place: 'show',
      enabled: hasPlates, ...toggles('removeBaseline') },
    { id: 'segmentAxes', label: t`Segment axes`, key: 'Shift+A', place: 'show',
      enabled: (state) => hasScene(state) && countsOf(mainClip(state)).segments > 0, ...toggles('showSegmentAxes') },
  ],
  commandState: ['showPlates', 'removeBaseline', 'showSegmentAxes'],
  bottomTabs: [
    {
      id: 'gaps',
      label: () => t`Gaps`,
      key: 'G',
      offered: (clip) =>
        clip?.figure.kind === 'markers' &&
        clip.frameCount > 0 &&
        clip.figure.points.some(({ kind }) => kind === 'marker'),
      render: (viewer) => html`<mocap-gap-chart .viewer=${viewer}></mocap-gap-chart>`,
    },
  ],
  figureLayers: [platesLayer, segmentsLayer],
};

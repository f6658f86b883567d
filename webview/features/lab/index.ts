import './lab.css';
import './gapChart';
import './plateNotes';
import { t } from '@vscode/l10n';
import { html } from 'lit';
import { countsOf } from '../../figure/clipFacts';
import { hasScene, toggles } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import { mainClip } from '../../state/viewerState';
import { platesLayer } from './platesLayer';
import { segmentsLayer } from './segmentsLayer';
import { labState } from './state';

const hasPlates = (): boolean => countsOf(mainClip()).plates > 0;

/** Force plates, segment rotations and the gap chart. */
export const LAB: Feature = {
  // prettier-ignore
  commands: [
    { id: 'plates', label: t`Force plates`, key: 'Shift+P', place: 'show',
      enabled: () => hasScene() && hasPlates(), ...toggles(labState, 'showPlates') },
    { id: 'removeBaseline', label: t`Remove force baseline`, key: 'Z', place: 'show',
      enabled: hasPlates, ...toggles(labState, 'removeBaseline') },
    { id: 'segmentAxes', label: t`Segment axes`, key: 'Shift+A', place: 'show',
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
      render: () => html`<mocap-gap-chart></mocap-gap-chart>`,
    },
  ],
  floats: [() => html`<mocap-plate-notes></mocap-plate-notes>`],
  figureLayers: [platesLayer, segmentsLayer],
};

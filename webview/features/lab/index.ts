import './lab.css';
import './gapChart';
import { t } from '@vscode/l10n';
import { html, nothing } from 'lit';
import type { PlateLayout } from '../../../src/core/queries/labQueries';
import { countsOf } from '../../figure/clipFacts';
import { hasScene, toggles } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import { answers } from '../../state/host';
import { mainClip, state } from '../../state/viewerState';
import { icon } from '../../ui/controls';
import { defineElement } from '../../ui/element';
import { platesLayer } from './platesLayer';
import { segmentsLayer } from './segmentsLayer';
import { labState } from './state';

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
  if (state.keysOpen || !hasPlates()) return nothing;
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
      render: () => html`<mocap-gap-chart class="column"></mocap-gap-chart>`,
    },
  ],
  floats: [() => html`<mocap-plate-notes></mocap-plate-notes>`],
  figureLayers: [platesLayer, segmentsLayer],
};

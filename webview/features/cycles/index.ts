import { t } from '@vscode/l10n';
import { html } from 'lit';
import { eventsOf } from '../../figure/clipFacts';
import type { Feature } from '../../shell/feature';
import { mainClip } from '../../state/viewerState';
import { hasFeet, mayHaveGait } from '../gait/state';
import { EXPORT_CYCLES, WRITE_REPORT } from './cyclesTab';

/** Curves over the gait cycle, the strides that they rest on, and those strides' parameters. */
export const CYCLES: Feature = {
  commands: [EXPORT_CYCLES, WRITE_REPORT],
  bottomTabs: [
    {
      id: 'cycles',
      label: () => t`Cycles`,
      offered: mayHaveGait,
      // Stored events give strides without feet.
      suggested: () => hasFeet() || eventsOf(mainClip()).length > 0,
      render: () => html`<mocap-cycles class="gait-pane"></mocap-cycles>`,
    },
  ],
};

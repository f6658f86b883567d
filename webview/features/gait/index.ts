import './gaitTab';
import { t } from '@vscode/l10n';
import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { derivedLayer } from '../../scene/derivedLayer';
import type { Feature } from '../../shell/feature';
import { footprintsLayer } from './footprintsLayer';
import { ADD_EVENTS, KEEP_GAIT, RESET_FEET, SET_FOOT } from './gaitCommands';
import { gaitStrip } from './gaitStrip';
import { followGait, GAIT_TAB, gaitState, hasFeet, mayHaveGait } from './state';

/** Contacts, phase, footprints and the measures of a walk or run. */
export const GAIT: Feature = {
  commands: [KEEP_GAIT, SET_FOOT.left, SET_FOOT.right, RESET_FEET, ADD_EVENTS],
  bottomTabs: [
    {
      id: GAIT_TAB,
      label: () => t`Gait`,
      key: 'Shift+Z',
      offered: mayHaveGait,
      suggested: hasFeet,
      render: () => html`<mocap-gait class="gait-pane"></mocap-gait>`,
    },
  ],
  strips: [(clip) => guard([clip, gaitState.gait], () => gaitStrip(clip, gaitState.gait?.answer.found))],
  sceneLayers: [() => derivedLayer(() => gaitState.gait?.answer.found, footprintsLayer)],
  start: followGait,
};

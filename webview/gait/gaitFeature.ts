import './gaitTab';
import { t } from '@vscode/l10n';
import { html } from 'lit';
import type { Feature } from '../feature';
import { followGait, mayHaveGait } from './followGait';
import { footprintsLayer } from './footprintsLayer';
import { ADD_EVENTS, KEEP_GAIT, RESET_FEET, SET_FOOT } from './gaitCommands';
import { GAIT_TAB } from './gaitState';

/** Contacts, phase, footprints and the measures of a walk or run. */
export const GAIT: Feature = {
  commands: [KEEP_GAIT, SET_FOOT.left, SET_FOOT.right, RESET_FEET, ADD_EVENTS],
  commandState: ['keepGait', 'gait'],
  bottomTabs: [
    {
      id: GAIT_TAB,
      label: () => t`Gait`,
      key: 'Shift+Z',
      offered: mayHaveGait,
      render: (viewer) => html`<mocap-gait .viewer=${viewer}></mocap-gait>`,
    },
  ],
  sceneLayers: [footprintsLayer],
  start: followGait,
};

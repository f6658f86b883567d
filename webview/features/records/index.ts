import './records.css';
import './eventsTab';
import './markerCard';
import './parametersTab';
import { t } from '@vscode/l10n';
import { html } from 'lit';
import { isEditable } from '../../figure/clipFacts';
import type { Feature } from '../../shell/feature';
import { listenToEventDrags } from './eventEdits';

export const RECORDS: Feature = {
  sideTabs: [
    {
      id: 'events',
      label: () => t`Events`,
      key: '2',
      offered: isEditable,
      render: () => html`<mocap-events class="column"></mocap-events>`,
    },
    {
      id: 'parameters',
      label: () => t`Parameters`,
      key: '4',
      offered: isEditable,
      render: () => html`<mocap-parameters class="column"></mocap-parameters>`,
    },
  ],
  floats: [() => html`<mocap-marker-card></mocap-marker-card>`],
  start: listenToEventDrags,
};

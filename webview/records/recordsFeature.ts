import './records.css';
import './eventsTab';
import './parametersTab';
import { t } from '@vscode/l10n';
import { html } from 'lit';
import type { Feature } from '../feature';
import { isC3d } from '../figure/clipFacts';
import { listenToEventDrags } from './eventDrag';

export const RECORDS: Feature = {
  sideTabs: [
    {
      id: 'events',
      label: () => t`Events`,
      key: '2',
      offered: isC3d,
      render: (viewer) => html`<mocap-events .viewer=${viewer}></mocap-events>`,
    },
    {
      id: 'parameters',
      label: () => t`Parameters`,
      key: '4',
      offered: isC3d,
      render: (viewer) => html`<mocap-parameters .viewer=${viewer}></mocap-parameters>`,
    },
  ],
  start: listenToEventDrags,
};

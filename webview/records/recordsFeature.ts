import './records.css';
import './eventsTab';
import './parametersTab';
import { t } from '@vscode/l10n';
import { html } from 'lit';
import type { Feature } from '../feature';
import { listenToEventDrags } from './eventDrag';
import { isC3d } from './eventEdits';
import { mountMarkerCard } from './markerCard';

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
  start(viewer) {
    mountMarkerCard(viewer);
    listenToEventDrags(viewer);
  },
};

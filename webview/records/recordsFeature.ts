import type { Feature } from '../feature';
import { eventsTab } from './eventsTab';

export const RECORDS: Feature = {
  sideTabs: [
    {
      id: 'events',
      label: () => 'Events',
      key: '2',
      offered: (clip) => clip?.figure.kind === 'markers',
      render: eventsTab,
    },
  ],
};

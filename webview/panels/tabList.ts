import './itemTree';
import { t } from '@vscode/l10n';
import { html } from 'lit';
import { FEATURES } from '../features';
import { itemCountOf } from '../figure/clipFacts';
import { infoTab } from './infoTab';
import type { PaneTab } from './paneTabs';

export const SIDE_TABS: readonly PaneTab[] = [
  {
    id: 'items',
    label: (clip) => (clip?.figure.kind === 'markers' && !clip.placement.body ? t`Markers` : t`Joints`),
    key: '1',
    offered: (clip) => clip !== undefined && itemCountOf(clip) > 0,
    render: (viewer) => html`<mocap-item-tree .viewer=${viewer}></mocap-item-tree>`,
  },
  ...FEATURES.flatMap(({ sideTabs = [] }) => sideTabs),
  { id: 'info', label: () => t`Info`, key: '3', render: infoTab },
];

export const BOTTOM_TABS: readonly PaneTab[] = FEATURES.flatMap(({ bottomTabs = [] }) => bottomTabs);

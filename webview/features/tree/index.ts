import './itemTree';
import { t } from '@vscode/l10n';
import { html } from 'lit';
import { itemCountOf } from '../../figure/clipFacts';
import type { Feature } from '../../shell/feature';
import { state } from '../../state/viewerState';
import { focusSoon } from '../../ui/controls';

/** The list of joints or markers in the side pane. */
export const TREE: Feature = {
  commands: [
    {
      id: 'filter',
      label: t`Filter by name`,
      key: '/',
      run() {
        state.set({ sideOpen: true, sideTab: 'items' });
        focusSoon('input.filter');
      },
    },
  ],
  sideTabs: [
    {
      id: 'items',
      label: (clip) => (clip?.figure.kind === 'markers' && !clip.placement.body ? t`Markers` : t`Joints`),
      key: '1',
      offered: (clip) => clip !== undefined && itemCountOf(clip) > 0,
      render: () => html`<mocap-item-tree></mocap-item-tree>`,
    },
  ],
};

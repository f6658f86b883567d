import './itemTree';
import { html, type TemplateResult } from 'lit';
import type { WireClip } from '../../src/protocol';
import { itemCountOf } from '../figure/clipFacts';
import type { Viewer } from '../viewer';
import { eventsTab } from './eventsTab';
import { infoTab } from './infoTab';

export interface SideTab {
  readonly id: string;
  readonly label: (clip: WireClip | undefined) => string;
  readonly key: string;
  /** By default, for every clip. */
  readonly offered?: (clip: WireClip | undefined) => boolean;
  /** Runs when the clip changes. A tab that follows other state renders a `ViewerElement`. */
  readonly render: (viewer: Viewer, clip: WireClip) => TemplateResult;
}

export const SIDE_TABS: readonly SideTab[] = [
  {
    id: 'items',
    label: (clip) => (clip?.figure.kind === 'markers' ? 'Markers' : 'Joints'),
    key: '1',
    offered: (clip) => clip !== undefined && itemCountOf(clip) > 0,
    render: (viewer) => html`<mocap-item-tree .viewer=${viewer}></mocap-item-tree>`,
  },
  {
    id: 'events',
    label: () => 'Events',
    key: '2',
    offered: (clip) => clip?.figure.kind === 'markers',
    render: eventsTab,
  },
  { id: 'info', label: () => 'Info', key: '3', render: infoTab },
];

import type { Codec } from '../format';
import { feedText, textProbe } from '../text/textCodec';
import { MOTIVE } from './motive';
import { OUR_TABLE } from './ourTable';
import { QUALISYS } from './qualisys';
import type { Layout } from './table';
import { findLayout, TableReader } from './tableReader';
import { VICON } from './vicon';

/** Each reads any layout, as a spreadsheet may have saved a table under the other extension. */
function codecFor(...layouts: Layout[]): Codec {
  return {
    probe: textProbe((head) => {
      const layout = findLayout(head)?.layout;
      return layout !== undefined && layouts.includes(layout) && (layout.holdsMarkers?.test(head) ?? true);
    }),
    read: async (input, context) => (await feedText(input, context, () => new TableReader())).finish(),
  };
}

export const ourTableCodec = codecFor(OUR_TABLE);
export const viconCodec = codecFor(VICON);
/** It also claims a Qualisys table that was saved as `.csv`, as no later format is asked about that extension. */
export const motiveCodec = codecFor(MOTIVE, QUALISYS);
export const qualisysCodec = codecFor(OUR_TABLE, VICON, MOTIVE, QUALISYS);

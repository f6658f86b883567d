import type { Exporter } from '../writing/exporter';
import { inPieces } from '../writing/textPieces';
import { channelTable } from './channelTable';
import { positionTable } from './positionTable';
import { analogTable, eventTable } from './trialTables';

const TABLE_MAKERS = {
  positions: positionTable,
  channels: channelTable,
  analog: analogTable,
  events: eventTable,
};

export const exportCsv: Exporter = (source, { table = 'positions' }) => {
  const { rows, notes } = TABLE_MAKERS[table](source);
  return { pieces: inPieces(rows), notes };
};

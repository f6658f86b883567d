import { expect, it } from 'vitest';
import { type OperationRequest, parseClip, saveClip } from '../../../src/api';

const header = (count: number, unit = 'mm'): string[] => [
  'PathFileType\t4\t(X/Y/Z)\tD:\\lab\\trial.trc',
  'DataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits\tOrigNumFrames',
  `10.00\t10.00\t${count}\t2\t${unit}\t5`,
  'Frame#\tTime\tA\t\t\tRBAK\t\t',
  '\t\tX1\tY1\tZ1\tX2\tY2\tZ2',
  '',
];
/** Both markers move evenly along X. The third row lacks A, and the tabs of the fourth's gap are trimmed. */
const ROWS = [
  '11\t1.0\t10.00\t5.50\t1.25\t100.00\t7.00\t2.00',
  '12\t1.1\t20.00\t5.50\t1.25\t200.00\t7.00\t2.00',
  '13\t1.2\t\t\t\t300.00\t7.00\t2.00',
  '14\t1.3\t40.00\t5.50\t1.25',
  '15\t1.4\t50.00\t5.50\t1.25\t500.00\t7.00\t2.00',
];

async function saved(request: OperationRequest, rows = ROWS): Promise<{ lines: string[]; notes: string }> {
  const text = [...header(rows.length), ...rows].join('\r\n');
  const reading = await parseClip('trial.trc', Buffer.from(text));
  const { pieces, notes } = await saveClip(reading, 'out.trc', { operations: [request] });
  return { lines: String(Buffer.concat([...pieces])).split('\r\n'), notes: JSON.stringify(notes) };
}

it('crops by deleting rows, and counts those that stay', async () => {
  const { lines } = await saved({ kind: 'crop', firstFrame: 12, lastFrame: 14 });
  expect(lines).toEqual([...header(3), ...ROWS.slice(1, 4)]);
});

it('fills empty cells and trimmed ones, in the style of the others', async () => {
  expect((await saved({ kind: 'fillGaps', longestGapFrames: 1 })).lines).toEqual([
    ...header(5),
    ...ROWS.slice(0, 2),
    '13\t1.2\t30.00\t5.50\t1.25\t300.00\t7.00\t2.00',
    '14\t1.3\t40.00\t5.50\t1.25\t400.00\t7.00\t2.00',
    ROWS[4],
  ]);
});

it('states a new unit, and keeps the precision in it', async () => {
  const { lines } = await saved({ kind: 'units', to: 'm' });
  expect(lines.slice(0, 6)).toEqual(header(5, 'm'));
  expect(lines[8]).toBe('13\t1.2\t\t\t\t0.30000\t0.00700\t0.00200');
});

it('renames a marker that a mirror leaves without a twin', async () => {
  const { lines, notes } = await saved({ kind: 'mirror' });
  expect(lines.slice(0, 6)).toEqual(header(5).map((line) => line.replace('RBAK', 'LBAK')));
  expect(notes).not.toContain('afresh');
});

it('is written afresh for another rate, or for values in a frame that has no row', async () => {
  expect((await saved({ kind: 'resample', frameRate: 20 })).notes).toContain('written afresh');
  const skipping = [ROWS[0], ROWS[1], ROWS[3], ROWS[4]];
  expect((await saved({ kind: 'fillGaps', longestGapFrames: 1 }, skipping)).notes).toContain(
    'written afresh',
  );
});

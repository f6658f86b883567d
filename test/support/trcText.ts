/** A TRC of frames × markers × 3. NaN makes an empty cell. */
export function trcText(names: string[], frames: number[][][], { rate = 100, unit = 'mm' } = {}): string {
  const rows = [
    ['PathFileType', 4, '(X/Y/Z)', 'test.trc'],
    ['DataRate', 'CameraRate', 'NumFrames', 'NumMarkers', 'Units'],
    [rate, rate, frames.length, names.length, unit],
    ['Frame#', 'Time', ...names.flatMap((name) => [name, '', ''])],
    ['', '', ...names.flatMap((_, i) => [`X${i + 1}`, `Y${i + 1}`, `Z${i + 1}`])],
    [],
    ...frames.map((frame, i) => [
      i + 1,
      i / rate,
      ...frame.flat().map((value) => (isNaN(value) ? '' : value)),
    ]),
  ];
  return `${rows.map((row) => row.join('\t')).join('\n')}\n`;
}

/** An array in C order, as numpy.save writes it. Strings are stored as UTF-32, and numbers as float32. */
export function npy(shape: readonly number[], values: readonly (number | string)[] = [], type?: string) {
  const width = Math.max(
    0,
    ...values.filter((value) => typeof value === 'string').map(({ length }) => length),
  );
  const descr = type ?? (width > 0 ? `<U${width}` : '<f4');
  const header = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape.join(', ')}), }\n`;
  const data =
    width > 0
      ? Uint32Array.from(values.map((text) => String(text).padEnd(width, '\0')).join(''), (letter) =>
          letter.charCodeAt(0),
        )
      : Float32Array.from(values, Number);
  return Buffer.concat([
    Buffer.from([0x93, ...Buffer.from('NUMPY'), 1, 0, header.length, 0]),
    Buffer.from(header),
    Buffer.from(data.buffer),
  ]);
}

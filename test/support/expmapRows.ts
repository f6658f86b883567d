/** Rows of zeros with the given columns set, as exponential-map text. */
export function expmapText(columnCount: number, rows: Record<number, number>[]): string {
  const line = (row: Record<number, number>) =>
    Array.from({ length: columnCount }, (_, column) => (row[column] ?? 0).toFixed(7)).join(',');
  return rows.map((row) => `${line(row)}\n`).join('');
}

/** By halving, so `holds` must be true from some index on. Gives `count` if it never is. */
export function firstIndexWhere(count: number, holds: (index: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

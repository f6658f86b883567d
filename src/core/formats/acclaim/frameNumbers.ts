import { t } from '@vscode/l10n';
import type { Finding, Findings } from '../text/findings';
import type { FrameTable } from '../text/frameTable';

/** Each frame's number. One that has none, or a garbled one, follows its neighbour. */
export function frameNumbersOf(table: FrameTable): Float64Array {
  const numbers = new Float64Array(table.count);
  let numbered = 0;
  while (numbered < table.count && !Number.isFinite(table.tag(numbered))) numbered++;
  let previous = numbered < table.count ? table.tag(numbered) - numbered - 1 : 0;
  for (let index = 0; index < table.count; index++) {
    const tag = table.tag(index);
    previous = numbers[index] = Number.isFinite(tag) ? tag : previous + 1;
  }
  return numbers;
}

export function risesByOne(numbers: Float64Array): boolean {
  for (let index = 1; index < numbers.length; index++)
    if (numbers[index] !== numbers[0] + index) return false;
  return true;
}

function messageFor(code: Finding['code'], number: number, previous: number): () => string {
  return () => {
    const expected = previous + 1;
    if (code === 'repeated-frame') return t`Found frame ${number} again; expected ${expected}.`;
    if (code === 'frame-out-of-order')
      return t`Found frame ${number} after frame ${previous}; expected ${expected}.`;
    const missing = number - expected;
    return missing === 1
      ? t`Found frame ${number} after frame ${previous}; expected ${expected}, so 1 frame is missing.`
      : t`Found frame ${number} after frame ${previous}; expected ${expected}, so ${missing} frames are missing.`;
  };
}

/** Reports where numbers do not rise by one. One wrong number, or two swapped frames, is one finding. */
export function checkNumbering(numbers: Float64Array, table: FrameTable, findings: Findings): void {
  for (let index = 1, previous = numbers[0]; index < numbers.length; index++) {
    const number = numbers[index];
    const expected = previous + 1;
    if (number === expected) {
      previous = number;
      continue;
    }
    const next = numbers[index + 1] as number | undefined;
    const isSlip = next === expected + 1;
    const isSwap = number === expected + 1 && next === expected;
    const isGap = number > previous && !isSlip && !isSwap;
    const code = number === previous ? 'repeated-frame' : isGap ? 'missing-frames' : 'frame-out-of-order';
    const message = messageFor(code, number, previous);
    findings.addLazy(code, table.firstLine(index), table.tagSpan(index), message, `${number - previous}`);
    if (isSwap) index++;
    previous = isSlip && !isSwap ? expected : number;
  }
}

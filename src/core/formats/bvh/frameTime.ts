import { t } from '@vscode/l10n';
import type { Fact } from '../../model/clip';
import { splitCells } from '../text/cells';
import type { Findings } from '../text/findings';
import { quoted } from '../text/phrases';
import type { Statement } from './statements';

export const ASSUMED_RATE: Fact<number> = { value: 30, source: 'assumed' };

/** Frame Time is rounded or cut: 0.008333 stands for 120 fps, not 120.0048. */
function rateOf(seconds: number, text: string): number {
  const whole = Math.round(1 / seconds);
  const [digits, exponent = '0'] = text.toLowerCase().split('e');
  const lastPlace = 10 ** (Number(exponent) - (digits.split(/[.,]/)[1]?.length ?? 0));
  // Writers that hold the time in single precision print noise beyond its seventh digit.
  const slack = Math.min(Math.max(lastPlace, seconds * 1e-6), seconds * 1.5e-3);
  return Math.abs(1 / whole - seconds) < slack ? whole : 1 / seconds;
}

export function readFrameRate({ line, head, rest }: Statement, findings: Findings): Fact<number> {
  const [cell] = splitCells(rest.text.split(/\s/, 1)[0], 0, 1);
  if (cell && cell.value >= 1e-9) return { value: rateOf(cell.value, cell.text), source: 'stated' };
  const message = t`Found ${cell ? quoted(rest.text) : t`nothing`} for Frame Time; expected seconds above zero. ${ASSUMED_RATE.value} fps is assumed.`;
  findings.add('bad-frame-time', line, cell ? rest : head, message);
  return ASSUMED_RATE;
}

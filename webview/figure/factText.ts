import { t } from '@vscode/l10n';
import type { Fact, UpAxis } from '../../src/core/model/clip';

export function withStanding(text: string, { source }: Fact<unknown>): string {
  if (source === 'stated') return text;
  return source === 'user' ? t`${text}, set by you` : t`${text}, assumed`;
}

export function formatRate(framesPerSecond: number): string {
  return String(Number(framesPerSecond.toPrecision(5)));
}

export function formatUp({ axis, sign }: UpAxis): string {
  const direction = `${sign < 0 ? '−' : ''}${'XYZ'[axis]}`;
  return t`${direction} up`;
}

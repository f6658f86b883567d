import { t } from '@vscode/l10n';
import type { Fact, Overrides, UpAxis } from '../../src/core/model/clip';
import type { Stage } from '../../src/core/model/stage';

/** What the user has set so far, which every `override` message must repeat. */
export function overridesOf({ frameRate, unit, up, rootView, item }: Stage): Overrides {
  const own = <T>({ source, value }: Fact<T>): T | undefined => (source === 'user' ? value : undefined);
  return {
    frameRate: own(frameRate),
    unit: own(unit),
    up: own(up),
    rootView: rootView && own(rootView),
    item: item?.index,
  };
}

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

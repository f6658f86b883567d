import type { TrialEvent } from './clipBase';
import { sideNamed } from './sides';

export interface EventMeaning {
  readonly side?: 'left' | 'right';
  /** Absent from an event that is neither, such as mid-stance. */
  readonly kind?: 'strike' | 'toeOff';
}

/** Whole names, without their side and spaces. A heel off or a toe strike falls within a stance, so it is neither. */
const KINDS = {
  strike: /^(hs|hc|fs|fc|ic|on|sc|td|ehs|touchdown|(foot|heel|initial)?(strike|contact|on|down))$/,
  toeOff: /^(to|fo|tc|ec|eto|(foot|toes?|lift)?off|(terminal|final|last)contact)$/,
};
/** They say where an event came from or what holds it, not what it is. */
const FILLER = /^(general|event|gait|fp|kinetic|kinematic|auto)$/;

function kindNamed(name: string): EventMeaning['kind'] {
  return (['strike', 'toeOff'] as const).find((kind) => KINDS[kind].test(name));
}

/**
 * Which foot an event is of and what it does, however a vendor spreads that over the label and the context: `Left` and
 * `Foot Strike`, `LHS` in either, `LON`, `R_TO2`, `RightToeOff`, `HS_L`.
 */
export function eventMeaning({ context, label }: Pick<TrialEvent, 'context' | 'label'>): EventMeaning {
  const spaced = `${context} ${label}`.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const words = [...new Set(spaced.match(/\p{L}+/gu))].filter((word) => !FILLER.test(word));
  const side = words.map(sideNamed).find(Boolean);
  const name = words.filter((word) => !sideNamed(word)).join('');
  const kind = kindNamed(name);
  if (kind) return { side, kind };
  const [, before = '', rest = ''] = /^(left|right|l|r)(.+)/.exec(name) ?? [];
  if (kindNamed(rest)) return { side: side ?? sideNamed(before), kind: kindNamed(rest) };
  const [, start = '', after = ''] = /(.+)(l|r)$/.exec(name) ?? [];
  return kindNamed(start) ? { side: side ?? sideNamed(after), kind: kindNamed(start) } : { side };
}

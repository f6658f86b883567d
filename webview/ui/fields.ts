// Form fields that several features share, and the reading of what is typed into one.
import { t } from '@vscode/l10n';
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { folded } from '../../src/core/model/wording';
import { actOnKey } from './controls';

/** A finite decimal number with a point or a comma; nothing for any other text. */
export function parseTypedNumber(text: string): number | undefined {
  const plain = text.trim().replace(',', '.').replaceAll('−', '-');
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(value) ? value : undefined;
}

/** Whether each word of a filter occurs in the text, in any case. */
export function matchesFilter(text: string, filter: string): boolean {
  const searched = folded(text);
  return folded(filter)
    .split(/\s+/)
    .every((word) => searched.includes(word));
}

export function dropdown<Value>(
  label: string,
  options: readonly (readonly [value: Value, text: string])[],
  current: Value,
  choose: ((value: Value) => void) | undefined,
): TemplateResult {
  const onChange = ({ target }: Event): void =>
    choose?.(options[(target as HTMLSelectElement).selectedIndex][0]);
  return html`<select
    class="dropdown"
    aria-label=${label}
    title=${label}
    ?disabled=${!choose}
    @change=${onChange}
  >
    ${options.map(([value, text]) => html`<option .selected=${live(value === current)}>${text}</option>`)}
  </select>`;
}

/** When something that plays along with the clip starts. Up and Down move it by one of the clip's frames. */
export function offsetField(
  { title, offsetSeconds }: { readonly title: string; readonly offsetSeconds: number },
  frameRate: number,
  hint: string,
  setOffset: (seconds: number) => void,
): TemplateResult {
  const text = String(Number(offsetSeconds.toFixed(4)));
  const onChange = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    const seconds = parseTypedNumber(input.value.trim() || '0');
    if (seconds === undefined) input.value = text;
    else setOffset(seconds);
  };
  const nudge = (frames: number) => (): void =>
    setOffset((Math.round(offsetSeconds * frameRate) + frames) / frameRate);
  return html`<label class="note">
    ${t`offset`}
    <input
      type="text"
      inputmode="decimal"
      aria-label=${t`Time offset of ${title}, in seconds`}
      title=${hint}
      .value=${text}
      @change=${onChange}
      @keydown=${(event: KeyboardEvent) => actOnKey(event, { ArrowUp: nudge(1), ArrowDown: nudge(-1) })}
    />
    s
  </label>`;
}

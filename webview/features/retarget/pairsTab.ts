import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { ROLES } from '../../../src/core/model/humanoid/roles';
import type { WirePairing } from '../../../src/protocol/retarget';
import { shortNames } from '../../figure/clipFacts';
import { playback } from '../../state/playback';
import { actOnKey, focusSoon, icon, toolButton } from '../../ui/controls';
import { PageElement } from '../../ui/element';
import { dropdown } from '../../ui/fields';
import { correct, itemMoving, pairing, pairOf, request, retargetState, targetJoints } from './state';

function choose(target: number): void {
  if (!targetJoints()[target]) return;
  retargetState.set({ target });
  playback.pick(itemMoving(target));
}

function tools({ corrections }: WirePairing): TemplateResult {
  const ifCorrected = (kind: 'saveMap' | 'clearMap'): (() => void) | undefined =>
    corrections.length > 0 ? () => request({ kind }) : undefined;
  const count = corrections.length;
  return html`<div class="tools">
    <span class="note">${count > 0 ? t`${count} corrected` : t`Found automatically`}</span>
    ${toolButton('folder-opened', t`Load a map…`, () => request({ kind: 'loadMap' }))}
    ${toolButton('save', t`Save the map…`, ifCorrected('saveMap'))}
    ${toolButton('clear-all', t`Forget all corrections`, ifCorrected('clearMap'))}
  </div>`;
}

/** The same corrections as by clicking, for the keyboard and for joints that are hard to hit. */
function editor({ sourceJoints, corrections }: WirePairing, target: number): TemplateResult {
  const { name } = targetJoints()[target];
  const pair = pairOf(target);
  const correction = corrections.find((each) => each.target === name);
  const source = pair?.source ?? sourceJoints.findIndex((joint) => joint.name === correction?.source);
  const role = correction?.role ?? pair?.role;
  const sources = [t`no joint`, ...shortNames(sourceJoints)].map((text, at) => [at - 1, text] as const);
  const roles = [[undefined, t`role as found`] as const, ...ROLES.map((each) => [each, each] as const)];
  const setSource = (index: number): void =>
    correct(target, { source: sourceJoints[index]?.name ?? null, role: correction?.role });
  const setRole = (chosen: typeof role): void =>
    correct(target, { source: sourceJoints[source].name, role: chosen });
  return html`<div class="pair-editor" role="group" aria-label=${name}>
    <p role="status">${t`Click the clip's joint that should move ${name}.`}</p>
    ${dropdown(t`Moved by`, sources, source, setSource)}
    ${dropdown(t`Role`, roles, role, source < 0 ? undefined : setRole)}
    ${toolButton('discard', t`Forget this correction`, correction && (() => correct(target)))}
  </div>`;
}

/**
 * Each of the character's joints, with the clip's joint that moves it.
 * @element
 */
@customElement('mocap-pairs')
export class PairsTab extends PageElement {
  private scrolledTo?: number;

  protected override render(): TemplateResult | typeof nothing {
    const shown = pairing();
    if (!shown) return nothing;
    const { target, result } = retargetState;
    const sources = new Map(shown.pairs.map((pair) => [pair.target, pair.source]));
    const [targetLabels, sourceLabels] = [targetJoints(), shown.sourceJoints].map(shortNames);
    const corrected = new Map(shown.corrections.map((pair) => [pair.target, pair.source]));
    const row = (name: string, index: number): TemplateResult => {
      const sourceIndex = sources.get(index) ?? -1;
      const source = shown.sourceJoints[sourceIndex]?.name ?? corrected.get(name);
      return html`<div
        id="pair-${index}"
        class="row ${index === target ? 'active' : ''} ${source ? '' : 'dimmed'}"
        role="option"
        aria-selected=${index === target}
        title=${source ? `${name} ← ${source}` : name}
        @click=${() => choose(index)}
      >
        <span class="name">${targetLabels[index]}</span>
        ${corrected.has(name) ? html`${icon('edit')}<span class="unseen">${t`corrected`}</span>` : nothing}
        <span class="note cut">${sourceLabels[sourceIndex] ?? source}</span>
      </div>`;
    };
    const messages = result?.failure ? [result.failure] : shown.notes;
    return html`${tools(shown)}
      <div
        role="listbox"
        tabindex="0"
        aria-label=${t`Pairs`}
        aria-activedescendant=${target === undefined ? nothing : `pair-${target}`}
        @keydown=${this.onKey}
      >
        ${targetJoints().map(({ name }, index) => row(name, index))}
      </div>
      ${
        target === undefined
          ? html`<div class="pair-notes" tabindex="0">
              <p>${t`To correct a pair, click the character's joint and then the clip's.`}</p>
              ${messages.map((message) => html`<p class="note">${message}</p>`)}
            </div>`
          : editor(shown, target)
      }`;
  }

  protected override updated(): void {
    const { target } = retargetState;
    if (target !== this.scrolledTo) this.querySelector('.active')?.scrollIntoView({ block: 'nearest' });
    this.scrolledTo = target;
  }

  private onKey(event: KeyboardEvent): void {
    const { target = -1 } = retargetState;
    actOnKey(event, {
      ArrowDown: () => choose(target + 1),
      ArrowUp: () => choose(target - 1),
      Home: () => choose(0),
      End: () => choose(targetJoints().length - 1),
      Enter: () => focusSoon('.pair-editor select'),
    });
  }
}

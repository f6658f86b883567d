import './pairsTab';
import './retarget.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { hasSkeleton } from '../../figure/clipFacts';
import { clickHandlers } from '../../scene/pointer';
import { hasFrames, hasScene } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import { mainClip, state } from '../../state/viewerState';
import { icon, SPINNER, toolButton } from '../../ui/controls';
import { isComparing } from '../compare/state';
import { followCharacter, receive } from './characterFigure';
import { followSteering } from './livePose';
import { clickPair, pairsLayer } from './pairsLayer';
import { isOnCharacter, isPairing, isWanted, pairing, PAIRS_TAB, request, retargetState } from './state';

const hasRoom = (): boolean => hasScene() && hasFrames() && !isComparing();

const choose = (): void => request({ kind: 'choose' });
const toggle = (): void => request({ kind: 'switch', isOn: !retargetState.choice?.isOn });
const showPairs = (): void => state.set({ sideOpen: true, sideTab: PAIRS_TAB });

/** The choice holds for the whole workspace, so it shows on each clip that it decides. */
function characterChip(): TemplateResult | typeof nothing {
  const { choice, result } = retargetState;
  if (!choice || !isWanted() || !hasRoom() || (result && !result.clip && !result.failure)) return nothing;
  const { title } = choice;
  const isBusy = !result || (result.clip !== undefined && !retargetState.figure);
  const codicon = isBusy ? SPINNER : result.failure ? 'warning' : 'account';
  return html`<div class="character-chip" role="group" aria-label=${t`Character`} aria-busy=${isBusy}>
    <button class="tool wide" title=${result?.failure ?? t`Choose another character`} @click=${choose}>
      ${icon(codicon)}<span class="cut">${title}</span>
    </button>
    ${toolButton('close', t`Play clips as themselves`, toggle)}
  </div>`;
}

/** Why the clip plays as itself. */
function failureCaption(): TemplateResult | typeof nothing {
  const { choice, result } = retargetState;
  if (!choice || !result?.failure || !isWanted() || isPairing()) return nothing;
  return html`<p class="retarget-failure" role="status" tabindex="0">
    <span class="warning">${icon('warning')}</span> ${t`This clip cannot play on ${choice.title}.`}
    ${result.failure}
    ${pairing() && !state.steered ? html`<button class="link" @click=${showPairs}>${t`Pair Joints`}</button>` : nothing}
  </p>`;
}

/** The clip on a character of the user's choice. */
export const RETARGET: Feature = {
  // prettier-ignore
  commands: [
    { id: 'playOn', label: t`Play on character…`, place: 'more.add', whileSteering: true,
      enabled: () => hasRoom() && hasSkeleton(mainClip()), run: choose },
    { id: 'onCharacter', label: () => t`On ${retargetState.choice?.title ?? ''}`, key: '=', place: 'show.figure', whileSteering: true,
      enabled: () => hasRoom() && retargetState.choice !== undefined && (hasSkeleton(mainClip()) || isWanted()), pressed: isWanted, run: toggle },
    { id: 'saveOnCharacter', label: t`Save on the character…`, place: 'more.save', enabled: isOnCharacter,
      run: () => request({ kind: 'save' }) },
  ],
  sideTabs: [
    {
      id: PAIRS_TAB,
      label: () => t`Pairs`,
      focus: 'mocap-pairs [role=listbox]',
      offered: () => pairing() !== undefined,
      render: () => html`<mocap-pairs class="column"></mocap-pairs>`,
    },
  ],
  figureLayers: [pairsLayer],
  badges: [characterChip],
  // A steered figure has no timeline for the caption.
  floats: [() => (state.steered ? failureCaption() : nothing)],
  captions: [failureCaption],
  receive,
  start() {
    followCharacter();
    followSteering();
    clickHandlers.add(clickPair);
    window.addEventListener(
      'keydown',
      ({ key }) => key === 'Escape' && retargetState.set({ target: undefined }),
    );
  },
};

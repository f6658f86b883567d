import './character.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import type { WireClip } from '../../../src/protocol';
import type { Figure } from '../../figure/figure';
import { hasScene } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import { featuredFigure, state } from '../../state/viewerState';
import { leaveSpaceToPlay, withKey } from '../../ui/controls';
import { defineElement } from '../../ui/element';
import { characterLayer } from './characterLayer';
import { chooseView, downloads, followCharacters, viewOf, VIEWS } from './state';

const VIEW_NAMES = { mesh: t`Mesh`, bones: t`Bones`, both: t`Both` };
const SWITCH_LABEL = t`Show the mesh, the bones or both`;
const SWITCH_KEY = 'M';

const hasSwitch = (): boolean => hasScene() && featuredFigure()?.clip.character?.hasBones === true;

function nextView(): void {
  const figure = featuredFigure();
  if (figure) chooseView(figure, VIEWS[(VIEWS.indexOf(viewOf(figure)) + 1) % VIEWS.length]);
}

function viewSwitch(figure: Figure): TemplateResult {
  return html`<div
    class="switch"
    role="group"
    aria-label=${SWITCH_LABEL}
    title=${withKey(SWITCH_LABEL, SWITCH_KEY)}
  >
    ${VIEWS.map(
      (view) =>
        html`<button
          class="tool wide"
          aria-pressed=${view === viewOf(figure)}
          @mousedown=${leaveSpaceToPlay}
          @click=${() => chooseView(figure, view)}
        >
          ${VIEW_NAMES[view]}
        </button>`,
    )}
  </div>`;
}

/** Why a character stands still. */
function stillNote({ character, frameCount }: WireClip): string | undefined {
  if (!character || frameCount > 1) return undefined;
  return character.hasBones ? t`No animation` : t`No skeleton or animation`;
}

/** The switch between mesh and bones, and how far the meshes have come. */
defineElement('mocap-character', () => {
  const figure = featuredFigure();
  if (!figure || !hasScene()) return nothing;
  const note = state.featured ? undefined : stillNote(figure.clip);
  const progress = (): TemplateResult =>
    html`<label class="arriving"
      >${t`Loading the mesh`}<progress .value=${downloads.share}></progress
    ></label>`;
  return html`${hasSwitch() ? viewSwitch(figure) : nothing} ${state.waitingForMeshes ? progress() : nothing}
  ${note ? html`<span role="status">${note}</span>` : nothing}`;
});

/** A skinned character and its rigid parts, on the skeleton. */
export const CHARACTER: Feature = {
  commands: [
    { id: 'characterView', label: SWITCH_LABEL, key: SWITCH_KEY, enabled: hasSwitch, run: nextView },
  ],
  figureLayers: [characterLayer],
  floats: [() => html`<mocap-character></mocap-character>`],
  receive(message) {
    if (message.type === 'chunk') downloads.receive(message);
  },
  start: followCharacters,
};

import './fileBanner.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { EARLIER_VERSION, STILL_READING, type WireClip, type WireFile } from '../../../src/protocol';
import { isFile } from '../../figure/clipFacts';
import { hasScene } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import { post } from '../../state/host';
import { mainClip, state } from '../../state/viewerState';
import { icon, primaryButton } from '../../ui/controls';
import { isComparing } from '../compare/state';
import { keepPlace } from './keepPlace';

/** Says so where the clip is just the start of its file, or an earlier version. */
function fileBanner(): TemplateResult | typeof nothing {
  const note = hasScene() ? mainClip()?.problems.at(0) : undefined;
  if (note?.code !== STILL_READING && note?.code !== EARLIER_VERSION) return nothing;
  const isEarlier = note.code === EARLIER_VERSION;
  const reload = primaryButton(t`Show It as It Is`, () => post({ type: 'action', action: 'reload' }));
  return html`<div class="file-banner floating" role="status">
    ${icon(isEarlier ? 'warning' : 'history')}<span>${note.message}</span>${isEarlier ? reload : nothing}
  </div>`;
}

/** Also while a file loads or cannot be shown, so that a broken one does not end the way through a folder. */
const shownFile = (): WireFile | undefined => state.message ?? mainClip();
const hasFile = (): boolean => isFile(shownFile());
/** A viewer with a lock is a preview, which has its text beside it already. */
const hasHiddenText = (): boolean => state.locked === undefined && hasFile() && shownFile()?.hasText === true;
const hasSidecar = (): boolean => hasFile() && shownFile()?.hasSidecar === true;
const hasArrays = (): boolean => hasFile() && shownFile()?.hasArrays === true;
const hasBody = (): boolean => hasFile() && mainClip()?.body !== undefined;

const chooseSkeleton = (): void => post({ type: 'action', action: 'chooseSkeleton' });
const chooseArray = (): void => post({ type: 'action', action: 'chooseArray' });
const chooseBodyModel = (): void => post({ type: 'action', action: 'chooseBodyModel' });

/** The choice holds for a whole folder, so it shows on each file that it decides. */
function arrayFact({ chosenArray }: WireClip): TemplateResult | typeof nothing {
  if (!chosenArray) return nothing;
  return html`<button
    class="fact user"
    title=${t`${chosenArray}, set by you for this folder`}
    @click=${chooseArray}
  >
    ${icon('symbol-array')}<span class="name">${chosenArray}</span>
  </button>`;
}

/** Coordinates without their model are just plotted, which could pass for all that there is to see. */
function modelFact({ problems }: WireClip): TemplateResult | typeof nothing {
  const lacksModel = hasSidecar() && problems.some(({ code }) => code === 'no-model');
  return lacksModel ? primaryButton(t`Choose a Model to Play…`, chooseSkeleton) : nothing;
}

function bodyFact({ body }: WireClip): TemplateResult | typeof nothing {
  if (!body) return nothing;
  const { model, isAssumed } = body;
  return html`<button
    class="fact ${isAssumed ? 'assumed' : 'user'}"
    title=${model ? t`The body is from ${model}. Choose another model` : t`Choose your own body model, for exact joints and the mesh`}
    @click=${chooseBodyModel}
  >
    ${icon('person')}${isAssumed ? t`stand-in body, assumed` : html`<span class="name">${model}</span>`}
  </button>`;
}

/** Going to another file would drop a comparison, so the host offers another way. */
function browse(step: 1 | -1): void {
  post(isComparing() ? { type: 'compare', request: { kind: 'browse', step } } : { type: 'browse', step });
}

// prettier-ignore
export const FILES: Feature = {
  commands: [
    { id: 'previousFile', label: t`Previous file in the folder`, key: 'PageUp', place: 'more.goTo', enabled: hasFile,
      run: () => browse(-1) },
    { id: 'nextFile', label: t`Next file in the folder`, key: 'PageDown', place: 'more.goTo', enabled: hasFile,
      run: () => browse(1) },
    { id: 'showText', label: t`Open the text`, key: 'Shift+Y', place: 'more.file', enabled: hasHiddenText,
      run: () => post({ type: 'action', action: 'showText' }) },
    { id: 'chooseSkeleton', label: t`Choose the skeleton…`, key: 'Shift+M', place: 'more.file', enabled: hasSidecar,
      run: chooseSkeleton },
    { id: 'chooseArray', label: t`Choose the array and layout…`, place: 'more.file', enabled: hasArrays, run: chooseArray },
    { id: 'chooseBodyModel', label: t`Choose the body model…`, place: 'more.file', enabled: hasBody, run: chooseBodyModel },
  ],
  facts: [arrayFact, modelFact, bodyFact],
  badges: [fileBanner],
  start: keepPlace,
};

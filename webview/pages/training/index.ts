import './training.css';
import { t } from '@vscode/l10n';
import { html, render, type TemplateResult } from 'lit';
import { counted } from '../../../src/core/formats/text/phrases';
import type { FromTraining, TrainingView } from '../../../src/protocol/training';
import { logFailures } from '../../ui/failures';
import { lossChart } from './lossChart';

type Post = (message: FromTraining) => void;

function legendEntry(curve: string, label: string, loss: number | undefined): TemplateResult {
  return html`<span ?hidden=${loss === undefined}>
    <i class="swatch ${curve}"></i> ${label} ${loss?.toPrecision(3)}
  </span>`;
}

function clipLists({ trainedCount, heldOut, leftOut }: TrainingView): TemplateResult {
  const held = heldOut.length > 0 ? t`Held out: ${heldOut.join(', ')}.` : t`None is held out for validation.`;
  return html`<p ?hidden=${trainedCount === 0}>
      ${t`${counted(trainedCount, 'clip')} to learn from.`} ${held}
    </p>
    <section ?hidden=${leftOut.length === 0}>
      <h2>${t`${counted(leftOut.length, 'clip')} left out`}</h2>
      <ul>
        ${leftOut.map(({ name, reason }) => html`<li><b>${name}</b> ${reason}</li>`)}
      </ul>
    </section>`;
}

function page(view: TrainingView, width: number, post: Post): TemplateResult {
  const { state, reports, steps } = view;
  const isRunning = state === 'reading' || state === 'training';
  const last = reports.at(-1);
  const button = (type: 'cancel' | 'openModel' | 'validate', label: string, shown: boolean): TemplateResult =>
    html`<button class="primary" ?hidden=${!shown} @click=${() => post({ type })}>${label}</button>`;
  return html`<h1>${t`Training on ${view.folderName}`}</h1>
    <div class="status">
      <p class=${state} role="status" aria-busy=${isRunning}>${view.message}</p>
      ${button('cancel', t`Cancel`, isRunning)} ${button('openModel', t`Open the Model`, state === 'done')}
      ${button('validate', t`Validation`, view.canValidate)}
    </div>
    <progress
      aria-label=${t`Steps done`}
      max=${steps}
      value=${last?.step ?? 0}
      ?hidden=${!isRunning}
    ></progress>
    <figure ?hidden=${!isRunning && !last}>
      ${lossChart(reports, steps, width)}
      <figcaption>
        ${legendEntry('loss', t`Training loss`, last?.loss)}
        ${legendEntry('validationLoss', t`Validation loss`, last?.validationLoss)}
      </figcaption>
    </figure>
    ${clipLists(view)}`;
}

/** The page that follows a training run. The host holds all that it shows. */
export function startTraining(): void {
  const api = acquireVsCodeApi();
  const post: Post = (message) => api.postMessage(message);
  const root = document.body.appendChild(document.createElement('main'));
  root.className = 'training';
  let view: TrainingView | undefined;
  const draw = (): void => {
    const focused = document.hasFocus() ? document.activeElement : null;
    if (view) render(page(view, root.clientWidth, post), root);
    // Cancel goes when the run ends, and hands the focus to the button that takes its place.
    if (focused?.matches('[hidden]')) root.querySelector<HTMLElement>('button:not([hidden])')?.focus();
  };
  window.addEventListener('message', ({ data }: MessageEvent<TrainingView>) => {
    view = data;
    draw();
  });
  window.addEventListener('resize', draw);
  logFailures(post);
  post({ type: 'ready' });
}

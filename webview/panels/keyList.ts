import { t } from '@vscode/l10n';
import { html, type TemplateResult } from 'lit';
import { COMMANDS } from '../commands';
import { isEnabled, textOf } from '../viewerCommand';
import type { Viewer } from '../viewer';

export function keyList({ store: { state } }: Viewer): TemplateResult {
  return html`<section class="keys" aria-label=${t`Keyboard shortcuts`} tabindex="0">
    <p>
      ${t`Drag to orbit, right-drag to pan, scroll to zoom, click to select. Keys select in the side pane.`}
    </p>
    <ul>
      ${COMMANDS.filter((command) => isEnabled(command, state)).map(
        ({ label, key }) => html`<li>${textOf(label, state)} <kbd>${key}</kbd></li>`,
      )}
    </ul>
  </section>`;
}

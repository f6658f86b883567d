import { html, nothing, type TemplateResult } from 'lit';
import type { Viewer } from '../viewer';
import { isEnabled, textOf, type ViewerCommand } from '../viewerCommand';
import { icon } from './icon';
import { leaveSpaceToPlay } from './leaveSpaceToPlay';

export function commandButton(
  viewer: Viewer,
  command: ViewerCommand,
  whenDisabled: 'greyed' | 'hidden',
): TemplateResult {
  const { state } = viewer.store;
  const label = textOf(command.label, state);
  const enabled = isEnabled(command, state);
  return html`<button
    class="tool"
    data-command=${command.id}
    aria-label=${label}
    aria-pressed=${command.pressed?.(state) ?? nothing}
    title="${label} (${command.key})"
    ?disabled=${!enabled}
    ?hidden=${!enabled && whenDisabled === 'hidden'}
    @mousedown=${leaveSpaceToPlay}
    @click=${() => command.run(viewer)}
  >
    ${icon(textOf(command.icon ?? 'blank', state))}
  </button>`;
}

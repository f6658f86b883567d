import { html, nothing, type TemplateResult } from 'lit';
import { COMMANDS } from '../commands';
import { isEnabled, textOf, type ViewerCommand } from '../viewerCommand';
import type { Viewer } from '../viewer';
import { icon } from './icon';
import { leaveSpaceToPlay } from './leaveSpaceToPlay';

/** The buttons of one place. The transport keeps those that do not apply, greyed, so that it holds still. */
export function commandButtons(viewer: Viewer, place: ViewerCommand['place']): TemplateResult[] {
  const { state } = viewer.store;
  return COMMANDS.filter((command) => command.place === place).map((command) => {
    const label = textOf(command.label, state);
    const enabled = isEnabled(command, state);
    return html`<button
      class="tool"
      data-command=${command.id}
      aria-label=${label}
      aria-pressed=${command.pressed?.(state) ?? nothing}
      title="${label} (${command.key})"
      ?disabled=${!enabled}
      ?hidden=${!enabled && place !== 'transport'}
      @mousedown=${leaveSpaceToPlay}
      @click=${() => command.run(viewer)}
    >
      ${icon(textOf(command.icon ?? 'blank', state))}
    </button>`;
  });
}

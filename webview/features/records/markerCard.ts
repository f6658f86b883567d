import './markerCard.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { DETAIL_CHUNK_FRAMES, type MarkerDetails } from '../../../src/core/queries/markerDetails';
import { itemNameOf, POINT_KIND_NAMES } from '../../figure/clipFacts';
import { answers } from '../../state/host';
import { mainClip, posedFigure, selectedItems, state } from '../../state/viewerState';
import { PageElement } from '../../ui/element';
import {
  angleFact,
  distanceFact,
  lengthStyle,
  positionFacts,
  type Reading,
  sampleFacts,
} from './markerReadings';

const LABEL = t`Marker details`;
const MISSING = t`missing`;

/**
 * The selected marker's numbers in the frame that is drawn, over a corner of the scene.
 * @element
 */
@customElement('mocap-marker-card')
export class MarkerCard extends PageElement {
  protected override render(): TemplateResult | typeof nothing {
    const { selected } = state;
    if (selected === undefined || mainClip()?.figure.kind !== 'markers') return nothing;
    const figure = posedFigure();
    if (figure?.clip.figure.kind !== 'markers') return nothing;
    if (typeof figure.shown !== 'number' || !figure.visible) return nothing;
    const { clip, shown } = figure;
    const { points } = figure.clip.figure;
    const { kind, unit } = points[selected];
    const { name, metres } = clip.placement.unit.value;
    const style = kind === 'marker' ? lengthStyle(unit || name, metres) : { unit, digits: 2 };

    const position = figure.filePositionOf(selected);
    const facts = positionFacts(position, style);
    if (kind === 'marker') {
      const details = this.detailsAround(selected, shown, clip.frameCount);
      facts.push(...sampleFacts(details, shown % DETAIL_CHUNK_FRAMES, style));
    }
    const remark = Number.isNaN(position[0]) ? MISSING : kind === 'marker' ? '' : POINT_KIND_NAMES[kind];

    const selection = selectedItems();
    let measure: TemplateResult | undefined;
    if ([2, 3].includes(selection.length) && selection.every((index) => points[index].kind === 'marker')) {
      const positions = selection.map((index) => figure.filePositionOf(index));
      measure = part(selection.map((index) => itemNameOf(clip, index)).join(' – '), '', [
        selection.length === 2 ? distanceFact(positions, style) : angleFact(positions),
      ]);
    }
    return html`<aside aria-label=${LABEL}>
      ${part(itemNameOf(clip, selected), remark, facts)}${measure}
    </aside>`;
  }

  /** Also asks for the chunk that playback reaches next. */
  private detailsAround(point: number, frameIndex: number, frameCount: number): MarkerDetails | undefined {
    const chunk = Math.floor(frameIndex / DETAIL_CHUNK_FRAMES);
    const details = answers.get('markerDetails', { point, chunk });
    answers.get('markerDetails', { point, chunk: (chunk + 1) % Math.ceil(frameCount / DETAIL_CHUNK_FRAMES) });
    return details;
  }
}

function part(title: string, remark: string, facts: readonly Reading[]): TemplateResult {
  return html`<h4><span>${title}</span><i>${remark}</i></h4>
    <dl>
      ${facts.map(
        ([label, value]) =>
          html`<dt>${label}</dt>
            <dd>${value}</dd>`,
      )}
    </dl>`;
}

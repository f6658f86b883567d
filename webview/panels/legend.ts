import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { listedInFull } from '../../src/core/formats/text/phrases';
import type { WireClip } from '../../src/protocol';
import { COMPARE_LEGEND_STATE, compareLegend } from '../compare/compareLegend';
import '../markers/legend.css';
import { SIDE_NAMES } from '../figure/clipFacts';
import { markerFacts, roleOf } from '../markers/markerFacts';
import type { TrialLinks } from '../markers/markersState';
import { PlayedElement } from '../playedElement';
import { gridMetres } from '../scene/layers/ground';
import { mainFigure } from '../state/viewerState';
import { integerText } from '../timeline/integerText';

/** With more, the colours repeat, and the list tells the subjects apart. */
const MAX_SUBJECTS = 3;

const entry = (swatch: string, text: string): TemplateResult =>
  html`<span><i class="swatch ${swatch}"></i>${text}</span>`;

/**
 * What the scene's colours, marks and grid stand for.
 * @element
 */
@customElement('mocap-legend')
export class Legend extends PlayedElement {
  protected readonly follows = ['lackingVersion'] as const;
  protected readonly watches = [
    'waitingForFrames',
    'hiddenMarkers',
    'trialLinks',
    'showLinks',
    ...COMPARE_LEGEND_STATE,
  ] as const;
  private readonly lackingCount = new Text();
  private lackingEntry: HTMLElement | null = null;

  protected place(): void {
    const count = mainFigure(this.state)?.lackingCount ?? 0;
    this.lackingCount.data = integerText(count);
    this.lackingEntry?.toggleAttribute('hidden', count === 0);
  }

  protected override updated(): void {
    this.lackingEntry = this.querySelector<HTMLElement>('.lacking');
    this.place();
  }

  protected override render(): TemplateResult | typeof nothing {
    const figure = mainFigure(this.state);
    if (!figure?.visible) return nothing;
    const { hiddenCount, clip } = figure;
    const { trialLinks, showLinks } = this.state;
    const [swatch, lacking] = clip.figure.kind === 'skeleton' ? ['held', t`held`] : ['missing', t`missing`];
    return html`
      <span class="lacking"><i class="swatch ${swatch}"></i>${this.lackingCount} ${lacking}</span>
      ${hiddenCount > 0 ? html`<span>${t`${hiddenCount} hidden`}</span>` : nothing}
      ${compareLegend(this.state) ?? colorEntries(clip)}
      ${markerFacts(clip).derived.includes(true) ? entry('centre derived', t`derived`) : nothing}
      ${showLinks && trialLinks?.drawn.length ? html`<span>${t`links: ${originOf(trialLinks)}`}</span>` : nothing}
      <span>${t`grid ${Number(gridMetres(figure.sizeMetres).toPrecision(1))} m`}</span>
    `;
  }
}

function colorEntries(clip: WireClip): TemplateResult[] {
  const { sides } = clip.placement;
  const { names, ofPoint } = markerFacts(clip).subjects;
  const paired = ['left', 'right'] as const;
  if (names.length < 2)
    return paired.filter((side) => sides.includes(side)).map((side) => entry(side, SIDE_NAMES[side]));
  const entries = names.slice(0, MAX_SUBJECTS).map((name, subject) => {
    const own = paired.filter((side) => sides.some((other, at) => other === side && ofPoint[at] === subject));
    const swatches = own.map((side) => entry(roleOf(side, subject), SIDE_NAMES[side]));
    return html`<span class="subject"
      ><b>${name || t`Others`}</b>${own.length > 0 ? swatches : entry(roleOf('centre', subject), '')}</span
    >`;
  });
  const more = names.length - MAX_SUBJECTS;
  return more > 0 ? [...entries, html`<span>${t`and ${more} more`}</span>`] : entries;
}

function originOf({ found, edits }: TrialLinks): string {
  const origins = [...found.presets, found.inferredCount > 0 && t`inferred`, edits.length > 0 && t`edited`];
  return listedInFull(origins.filter((origin) => origin !== false));
}

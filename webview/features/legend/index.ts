import './legend.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { listedInFull } from '../../../src/core/formats/text/phrases';
import { toDigits } from '../../../src/core/model/arithmetic';
import { markerFacts, roleOf } from '../../../src/core/render/scene/markerFacts';
import { gridMetres } from '../../../src/core/render/scene/surroundings';
import type { WireClip } from '../../../src/protocol';
import { SIDE_NAMES } from '../../figure/clipFacts';
import type { Feature } from '../../shell/feature';
import { featuredFigure, mainFigure } from '../../state/viewerState';
import { defineElement } from '../../ui/element';
import { isComparing } from '../compare/state';
import { markersState, type TrialLinks } from '../markers/state';

/** With more, the colours repeat, and the list tells the subjects apart. */
const MAX_SUBJECTS = 3;

const entry = (swatch: string, text: string): TemplateResult =>
  html`<span><i class="swatch ${swatch}"></i>${text}</span>`;

/** What the scene's colours, marks and grid stand for. A comparison has a legend of its own for the colours. */
defineElement('mocap-legend', () => {
  const figure = mainFigure();
  if (!figure?.visible) return nothing;
  const { clip } = figure;
  const featured = featuredFigure() ?? figure;
  const [lackingCount, hiddenCount] = [figure.lacking, figure.hidden].map(
    (flags) => flags.filter(Boolean).length,
  );
  const { trialLinks, showLinks } = markersState;
  const [swatch, lacking] = clip.figure.kind === 'skeleton' ? ['held', t`held`] : ['missing', t`missing`];
  return html`
    <span class="lacking" ?hidden=${lackingCount === 0}
      ><i class="swatch ${swatch}"></i>${lackingCount} ${lacking}</span
    >
    ${hiddenCount > 0 ? html`<span>${t`${hiddenCount} hidden`}</span>` : nothing}
    ${isComparing() || featured.boneStyle === 'picked' ? nothing : colorEntries(clip)}
    ${markerFacts(clip).derived.includes(true) ? entry('centre derived', t`derived`) : nothing}
    ${showLinks && trialLinks?.drawn.length ? html`<span>${t`links: ${originOf(trialLinks)}`}</span>` : nothing}
    <span>${t`grid ${toDigits(gridMetres(featured.sizeMetres), 1)} m`}</span>
  `;
});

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
      ><b class="cut">${name || t`Others`}</b
      >${own.length > 0 ? swatches : entry(roleOf('centre', subject), '')}</span
    >`;
  });
  const more = names.length - MAX_SUBJECTS;
  return more > 0 ? [...entries, html`<span>${t`and ${more} more`}</span>`] : entries;
}

function originOf({ found, edits }: TrialLinks): string {
  const origins = [...found.presets, found.inferredCount > 0 && t`inferred`, edits.length > 0 && t`edited`];
  return listedInFull(origins.filter((origin) => origin !== false));
}

export const LEGEND: Feature = { floats: [() => html`<mocap-legend></mocap-legend>`] };

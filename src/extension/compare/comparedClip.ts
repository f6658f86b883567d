import { t } from '@vscode/l10n';
import type { ComparedPlacement } from '../../core/analysis/compare/placeCompared';
import type { C3dFile } from '../../core/formats/c3d/c3dFile';
import type { BatchItem, Overrides } from '../../core/model/clipBase';
import type { Placement } from '../../core/model/placement';
import { parameterDifferences } from '../../core/queries/parameterTree';
import type { WireClip, WireCompared, WireErrors } from '../../protocol';
import type { Analyst } from '../analysts';
import { describeClip } from '../viewer/wireClip';
import type { ComparedContent, ComparedSource } from './comparedSource';

const MAX_PARAMETER_VALUES = 6;
const MAX_PARAMETER_CHARACTERS = 160;

export interface Reference extends ComparedContent {
  readonly placement: Placement;
}

/** One clip of a comparison: what was read, how it is placed against the reference, and how far it is from it. */
export class ComparedClip {
  offsetSeconds = 0;
  failure?: string;
  content?: ComparedContent;
  /** What the viewer shows, and the clip whose frames go with it. */
  shown?: { readonly wire: WireClip; readonly placement: Placement } & ComparedContent;
  errors?: WireErrors;
  /** Whether `errors` rest on the latest of both clips, and of the offset. */
  isMeasured = false;
  private placed?: ComparedPlacement;

  constructor(
    readonly source: ComparedSource,
    private readonly fileTitle: string,
    readonly colorIndex: number,
    private readonly analyst: Analyst,
  ) {}

  get item(): BatchItem | undefined {
    return this.content?.clip.item;
  }

  get title(): string {
    const { item, fileTitle } = this;
    if (!item) return fileTitle;
    // A model is mostly run several times on one prompt.
    const hasNamesake = item.all?.some(({ name }, index) => name === item.name && index !== item.index);
    return `${fileTitle} ${hasNamesake ? `[${item.index}] ` : ''}${item.name}`;
  }

  get listing(): WireCompared {
    const { source, title, colorIndex, offsetSeconds, failure, shown, placed } = this;
    return {
      id: source.id,
      title,
      colorIndex,
      offsetSeconds,
      failure,
      revision: shown?.wire.revision,
      ...placed?.onFloor,
    };
  }

  /** Settles the unit, rate and axes. Gives the clip if the viewer needs it anew. */
  async place(
    reference: Reference,
    overrides: Overrides,
    claimRevision: () => number,
    signal?: AbortSignal,
  ): Promise<WireClip | undefined> {
    const { content, offsetSeconds } = this;
    if (!content) return undefined;
    this.placed = await this.analyst.run(
      'placeCompared',
      [reference, content],
      [reference.placement, overrides, offsetSeconds],
      signal,
    );
    const { clip, character } = content;
    const placement = this.placed.aligned;
    if (this.shown?.clip === clip && JSON.stringify(this.shown.placement) === JSON.stringify(placement))
      return undefined;
    const wire = describeClip(clip, {
      source: this.source.id,
      revision: claimRevision(),
      title: this.title,
      placement,
      character,
    });
    this.shown = { ...content, wire, placement };
    return wire;
  }

  /** Follows `place`. */
  async measure(reference: Reference, signal?: AbortSignal): Promise<WireErrors | undefined> {
    const { content, placed, offsetSeconds } = this;
    if (!content || !placed) return undefined;
    const errors = await this.analyst.run(
      'measureCompared',
      [reference, content],
      [reference.placement, placed.own, offsetSeconds],
      signal,
    );
    this.isMeasured = true;
    const parameters = reference.c3d && content.c3d && describeParameters(reference.c3d, content.c3d);
    return (this.errors = { ...errors, parameters });
  }
}

/** A long list is shown from its first difference. */
function excerpt(values: readonly string[] | null, others: readonly string[] | null): string | undefined {
  if (!values) return undefined;
  if (values.length === 0) return '(empty)';
  const isLong = Math.max(values.length, others?.length ?? 0) > MAX_PARAMETER_VALUES;
  const differing = others ? values.findIndex((value, index) => value !== others[index]) : 0;
  const first = !isLong ? 0 : differing < 0 ? values.length - 1 : differing;
  const text = values.slice(first, first + MAX_PARAMETER_VALUES).join(', ');
  const isCut = first + MAX_PARAMETER_VALUES < values.length || text.length > MAX_PARAMETER_CHARACTERS;
  const shown = `${first > 0 ? '… ' : ''}${text.slice(0, MAX_PARAMETER_CHARACTERS)}${isCut ? ' …' : ''}`;
  return isLong ? t`${shown} (from ${first + 1} of ${values.length})` : shown;
}

function describeParameters(reference: C3dFile, own: C3dFile): WireErrors['parameters'] {
  return parameterDifferences(reference, own).map(({ name, a, b }) => ({
    name,
    reference: excerpt(a, b),
    own: excerpt(b, a),
  }));
}

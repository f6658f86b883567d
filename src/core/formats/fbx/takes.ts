// A file's takes: their spans, and which curves drive which properties in each layer.
import type { Curve, Frames } from './curves';
import { connectionsOf, type FbxDocument, type FbxObject, Properties, sourcesOf } from './document';
import { readCurve } from './keys';
import {
  childNamed,
  childrenNamed,
  type FbxRecord,
  fieldsOf,
  numbersOf,
  requireAtMost,
  textOf,
} from './records';

export const TICKS_PER_SECOND = 46_186_158_000;
/** Where the header has a `TCDefinition` other than 127. */
const NEW_TICKS_PER_SECOND = 141_120_000;

const NTSC = 1000 / 1001;
export const CUSTOM_TIME_MODE = 14;
/** By `TimeMode`. The first is the default, and `CUSTOM_TIME_MODE` has its rate in `CustomFrameRate`. */
export const TIME_MODE_RATES = [
  ...[0, 120, 100, 60, 50, 48, 30, 30, 30 * NTSC, 30 * NTSC, 25, 24, 1000, 24 * NTSC, 0, 96, 72],
  ...[60 * NTSC, 120 * NTSC],
];
const DEFAULT_RATE = 30;
const MAX_CHANNELS = 500_000;

/** The parts of a node's transform, by the names of their channels before 7000. */
export const MOVING_PROPERTIES = { T: 'Lcl Translation', R: 'Lcl Rotation', S: 'Lcl Scaling' } as const;

/** One number of a property. */
interface Component {
  /** What it is without keys. */
  readonly value?: number;
  readonly curve?: FbxRecord;
}

/** Gives a property's components: X, Y and Z, or just one. */
export type PropertyCurves = () => readonly Component[];

export interface Layer {
  readonly object?: FbxObject;
  readonly properties: Properties;
  /** By object and property. */
  readonly animated: ReadonlyMap<FbxObject, ReadonlyMap<string, PropertyCurves>>;
}

export interface Take {
  readonly name: string;
  /** In ticks, if it is stated. */
  readonly span?: readonly number[];
  /** From the bottom up. */
  layers(): Layer[];
}

/** Keys have their own times, so the default rate, too, plays at the right speed. */
export function frameRateOf({ hasIds, sections, settings }: FbxDocument): number {
  const mode = settings.number('TimeMode') ?? 0;
  const rates = [
    hasIds ? 0 : Number(textOf(childNamed(childNamed(sections.get('Version5'), 'Settings'), 'FrameRate'))),
    (mode === CUSTOM_TIME_MODE ? settings.number('CustomFrameRate') : TIME_MODE_RATES[mode]) ?? 0,
  ];
  return rates.find((rate) => rate > 0 && rate < Infinity) ?? DEFAULT_RATE;
}

export function ticksPerSecondOf({ sections }: FbxDocument): number {
  const header = fieldsOf(sections.get('FBXHeaderExtension'));
  const definition = textOf(childNamed(header.get('OtherFlags'), 'TCDefinition'));
  const isNew = Number(textOf(header.get('FBXHeaderVersion'))) >= 1004 && definition && definition !== '127';
  return isNew ? NEW_TICKS_PER_SECOND : TICKS_PER_SECOND;
}

/** Both ends are zero by default, which states nothing. Nor does an end that is not finite. */
function firstSpan(...spans: ArrayLike<number | undefined>[]): Take['span'] {
  return spans
    .map((span) => [span[0] ?? 0, span[1] ?? 0])
    .find(([start, stop]) => start <= stop && stop - start < Infinity && (start !== 0 || stop !== 0));
}

function stackLayer(document: FbxDocument, object: FbxObject): Layer {
  const animated = new Map<FbxObject, Map<string, PropertyCurves>>();

  for (const node of new Set(sourcesOf(object, 'AnimationCurveNode'))) {
    for (const { target, property } of connectionsOf(node, 'outputs')) {
      if (property === undefined) continue;
      const curves: PropertyCurves = () => {
        const defaults = document.propertiesOf(node);
        return (property === 'Weight' || property === 'Occlusion' ? [property] : ['X', 'Y', 'Z']).map(
          (name) => ({
            value: defaults.number(`d|${name}`),
            curve: (
              sourcesOf(node, 'AnimationCurve', `d|${name}`).at(0) ??
              sourcesOf(node, 'AnimationCurve', name).at(0)
            )?.record,
          }),
        );
      };
      animated.set(target, (animated.get(target) ?? new Map<string, PropertyCurves>()).set(property, curves));
    }
  }
  return { object, properties: document.propertiesOf(object), animated };
}

function channelsOf(record: FbxRecord | undefined): Map<string, FbxRecord> {
  return new Map(Array.from(childrenNamed(record, 'Channel'), (channel) => [textOf(channel), channel]));
}

/** Before 7000, a take lists its models, each with a tree of channels. */
function listedLayer({ objects }: FbxDocument, take: FbxRecord): Layer {
  const animated = new Map<FbxObject, Map<string, PropertyCurves>>();
  let count = 0;
  for (const model of childrenNamed(take, 'Model')) {
    const target = objects.get(textOf(model));
    if (!target) continue;
    const channels = channelsOf(model);
    const transform = channelsOf(channels.get('Transform'));
    for (const [letter, property] of Object.entries(MOVING_PROPERTIES)) {
      const channel = transform.get(letter);
      if (channel) channels.set(property, channel);
    }
    requireAtMost(MAX_CHANNELS, (count += channels.size), { name: 'Channel', offset: model.offset });
    const componentsOf = (channel: FbxRecord): Component[] => {
      const parts = channelsOf(channel);
      const curves = parts.size > 0 ? ['X', 'Y', 'Z'].map((name) => parts.get(name)) : [channel];
      return curves.map((curve) => ({ curve, value: numbersOf(childNamed(curve, 'Default')).at(0) }));
    };
    animated.set(
      target,
      new Map(Array.from(channels, ([property, channel]) => [property, () => componentsOf(channel)])),
    );
  }
  return { properties: new Properties(undefined), animated };
}

/** In the file's order. */
export function takesOf(document: FbxDocument): Take[] {
  const listed = Array.from(childrenNamed(document.sections.get('Takes'), 'Take'), (record): Take => {
    const fields = fieldsOf(record);
    return {
      name: textOf(record),
      span: firstSpan(numbersOf(fields.get('LocalTime')), numbersOf(fields.get('ReferenceTime'))),
      layers: () => [listedLayer(document, record)],
    };
  });
  if (!document.hasIds) return listed;
  const listedSpans = new Map(listed.map(({ name, span }) => [name, span]));
  const stacks = [...document.objects.values()].filter(({ record }) => record.name === 'AnimationStack');
  return stacks.map((stack) => {
    const properties = document.propertiesOf(stack);
    const spanOf = (kind: string): (number | undefined)[] =>
      ['Start', 'Stop'].map((end) => properties.number(kind + end));
    return {
      name: stack.name,
      span: firstSpan(spanOf('Local'), listedSpans.get(stack.name) ?? [], spanOf('Reference')),
      layers: () => sourcesOf(stack, 'AnimationLayer').map((layer) => stackLayer(document, layer)),
    };
  });
}

/** The curves that move a node in these layers, read one by one. */
export function* curvesOf(
  document: FbxDocument,
  layers: readonly Layer[],
  model?: FbxObject,
): Iterable<Curve> {
  document.parsing.spend(16 * layers.length, 0);
  for (const { animated } of layers) {
    for (const target of model ? [model] : animated.keys()) {
      if (target.record.name !== 'Model') continue;
      for (const property of Object.values(MOVING_PROPERTIES)) {
        for (const { curve: record } of animated.get(target)?.get(property)?.() ?? []) {
          const curve = record && readCurve(document, record);
          if (curve) yield curve;
        }
      }
    }
  }
}

export function hasKeys(document: FbxDocument, layers: readonly Layer[], model?: FbxObject): boolean {
  for (const _ of curvesOf(document, layers, model)) return true;
  return false;
}

/** The keys' own extent serves just where the file states no span. */
export function framesOf(document: FbxDocument, take: Take, rate: number, ticksPerSecond: number): Frames {
  let [startTick, stopTick] = take.span ?? [Infinity, -Infinity];
  for (const { times } of take.span ? [] : curvesOf(document, take.layers()))
    [startTick, stopTick] = [Math.min(startTick, times[0]), Math.max(stopTick, times[times.length - 1])];
  const ticksPerFrame = ticksPerSecond / rate;
  const count = Math.min(Math.round((stopTick - startTick) / ticksPerFrame) + 1, Number.MAX_SAFE_INTEGER);
  return count >= 1
    ? { count, startTick, ticksPerFrame, ticksPerSecond }
    : { count: 1, startTick: 0, ticksPerFrame, ticksPerSecond };
}

// How what was recorded with the motion changes sides: analog channels and events.
import { t } from '@vscode/l10n';
import { nameList, quoted } from '../formats/text/phrases';
import type { AnalogData, FrameEvent } from '../model/clipBase';
import { eventMeaning } from '../model/eventNames';
import { type ForcePlate, plateFault } from '../model/forcePlate';
import { Refusal } from '../model/refusal';
import { matchSides, mirroredNames } from '../model/sides';

/**
 * A plate's own x is reversed, so that its axes stay right-handed. By type: the channel that each one then takes, from 1,
 * negative where it changes sign. Type 3 holds fx12, fx34, fy14, fy23 and fz1 to fz4; type 4 changes its matrix instead.
 */
const PLATE_CHANNELS: Readonly<Record<number, readonly number[] | undefined>> = {
  1: [-1, 2, 3, -4, 5, -6],
  2: [-1, 2, 3, 4, -5, -6],
  3: [-1, -2, 4, 3, 6, 5, 8, 7],
};
/** The words for a side that events have, besides those of joints and markers. */
const SIDE_WORDS = [
  ['gauche', 'droite'],
  ['gauche', 'droit'],
  ['links', 'rechts'],
  ['link', 'recht'],
];

export const namesIn = (list: readonly { readonly name: string }[]): string[] => list.map(({ name }) => name);

/** Per name: the index of the one whose samples it takes, which is its own if it has no other side. */
export function sourcesOf(twins: readonly number[]): number[] {
  return twins.map((twin, index) => (twins[twin] === index ? twin : index));
}

export function sourcesByName(names: readonly string[]): number[] {
  return sourcesOf(matchSides(names).map(({ counterpart }) => counterpart));
}

/** The plates' channels follow their plates, and others trade with their other side, as a left muscle's must. */
export function mirrorAnalog(
  analog: AnalogData,
  forcePlates: readonly ForcePlate[] = [],
): { analog: AnalogData; notes: string[] } {
  const { channels } = analog;
  const ofPlates = new Set(forcePlates.flatMap((plate) => plate.channels));
  const sources = sourcesByName(channels.map(({ name }, index) => (ofPlates.has(index) ? '' : name)));
  const paired = channels.filter((_, index) => sources[index] !== index);
  const signs = channels.map(() => 1);
  forcePlates.forEach((plate, index) => {
    const fault = plateFault(plate, channels.length);
    if (fault?.part === 'type' && plate.channels.some((channel) => channel in channels))
      throw new Refusal('operation', t`Force plate ${index + 1} cannot be mirrored: it ${fault.reason}.`);
    if (fault) return;
    PLATE_CHANNELS[plate.type]?.forEach((taken, at) => {
      sources[plate.channels[at]] = plate.channels[Math.abs(taken) - 1];
      signs[plate.channels[at]] = Math.sign(taken);
    });
  });
  return {
    analog: {
      ...analog,
      channels: channels.map((channel, index) => ({ ...channel, unit: channels[sources[index]].unit })),
      read: (channel) => analog.read(sources[channel]).map((value) => value * signs[channel] + 0),
    },
    notes:
      paired.length > 0
        ? [t`These analog channels trade sides, and keep their signs: ${nameList(namesIn(paired))}.`]
        : [],
  };
}

/** Of the ways to swap a side in the context and the label, the first that changes the side and nothing else. */
export function mirrorEvent(event: FrameEvent): FrameEvent {
  const { side, kind } = eventMeaning(event);
  if (!side) return event;
  const spellings = (text: string): string[] => [
    ...SIDE_WORDS.flatMap(([left, right]) => [
      text.replace(new RegExp(left, 'i'), right),
      text.replace(new RegExp(right, 'i'), left),
    ]).filter((swapped) => swapped !== text),
    ...mirroredNames(text),
  ];
  const [contexts, labels] = (['context', 'label'] as const).map((part) => {
    const sideOf = (text: string): string | undefined => eventMeaning({ context: '', label: text }).side;
    const own = sideOf(event[part]);
    return [
      ...spellings(event[part]).filter((text) => own && sideOf(text) && sideOf(text) !== own),
      event[part],
    ];
  });
  const mirrored = contexts
    .flatMap((context) => labels.map((label) => ({ ...event, context, label })))
    .find((each) => eventMeaning(each).side !== side && eventMeaning(each).kind === kind);
  if (mirrored) return mirrored;
  const name = quoted(`${event.context} ${event.label}`.trim());
  throw new Refusal(
    'operation',
    t`The event ${name} has a side, and its name for the other side is unknown.`,
  );
}

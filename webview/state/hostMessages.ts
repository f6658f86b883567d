import { clamp } from '../../src/core/model/arithmetic';
import type { ToViewer, WireClip, WireCursor } from '../../src/protocol';
import { isOtherTake, itemCountOf, itemNameOf } from '../figure/clipFacts';
import { answers, createFigure, focus, post } from './host';
import { playback } from './playback';
import { mainClip, selectedItems, state, type ViewerState } from './viewerState';

type Place = Pick<ViewerState, 'frameIndex' | 'rest' | 'selected'>;

export function receive(message: ToViewer): void {
  switch (message.type) {
    case 'loading':
    case 'notice':
      return state.set({ message, playing: false, hovered: undefined });
    case 'clip':
      return showClip(message);
    case 'frames':
      state.figures.find(({ clip }) => clip.revision === message.revision)?.frames.add(message.frames);
      return playback.pose();
    case 'cursor': {
      const clip = mainClip();
      if (clip?.source !== message.source) return;
      return state.set({
        ...within(clip, placeAt(message.cursor, state.frameIndex)),
        seekVersion: state.seekVersion + 1,
        alsoSelected: [],
        playing: false,
      });
    }
    case 'quality':
      return state.set({ quality: message });
    case 'askFocus':
      return post({ type: 'focus', focus: focus(), isRest: state.rest });
    case 'rpc':
      return answers.receive(message.data);
    case 'lock':
      return state.set({ locked: message.locked });
  }
}

function showClip(message: Extract<ToViewer, { type: 'clip' }>): void {
  const { clip, cursor, changed } = message;
  const sameSource = state.source === clip.source;
  const previous = sameSource ? state.figures.at(0) : undefined;
  if (previous && !state.message && clip.revision < previous.clip.revision) return;

  const figure = createFigure(clip);
  if (previous && changed) figure.frames.inherit(previous.frames, changed);
  if (message.frames) figure.frames.add(message.frames);
  if (previous) figure.standInFor(previous);

  const opening = clip.placement.openingFrameIndex;
  const start = placeAt(cursor ?? { frameIndex: opening }, opening);
  state.set({
    message: undefined,
    source: clip.source,
    figures: sameSource ? [figure, ...state.figures.slice(1)] : [figure],
    hovered: undefined,
    ...within(clip, sameSource ? state : start),
    ...(isOtherTake(previous?.clip, clip) && { frameIndex: opening, range: undefined }),
    ...(previous ? selectionAfter(previous.clip, clip, cursor) : { alsoSelected: [] }),
    ...(previous?.clip.frameCount === clip.frameCount ? {} : { range: undefined }),
    ...(sameSource ? {} : { camera: undefined, quality: undefined, editingRate: false }),
    playing: sameSource && state.playing && clip.frameCount > 1,
  });
}

/** Where joints or markers have come or gone, indices have shifted, so the selection goes by name. */
function selectionAfter(
  before: WireClip,
  after: WireClip,
  cursor?: WireCursor,
): Partial<Pick<ViewerState, 'selected' | 'alsoSelected'>> {
  if (itemCountOf(before) === itemCountOf(after)) return {};
  // The text's cursor can arrive ahead of the clip, and then already counts in the new one.
  if (cursor?.jointIndex === state.selected) return { alsoSelected: [] };
  const [oldNames, newNames] = [before, after].map((clip) =>
    Array.from({ length: itemCountOf(clip) }, (_, index) => itemNameOf(clip, index)),
  );
  const kept = selectedItems().flatMap((index) => {
    const name = oldNames[index];
    // Of several with one name, there is no telling which has gone.
    const isUnique = oldNames.indexOf(name) === oldNames.lastIndexOf(name);
    return isUnique && newNames.includes(name) ? [newNames.indexOf(name)] : [];
  });
  return { selected: kept.at(-1), alsoSelected: kept.slice(0, -1) };
}

function placeAt({ frameIndex, jointIndex }: WireCursor, fallbackFrameIndex: number): Place {
  return {
    frameIndex: frameIndex ?? fallbackFrameIndex,
    rest: frameIndex === undefined,
    selected: jointIndex,
  };
}

function within(clip: WireClip, { frameIndex, rest, selected }: Place): Place {
  return {
    frameIndex: clamp(frameIndex, 0, clip.frameCount - 1),
    rest: clip.figure.kind === 'skeleton' && (rest || clip.frameCount === 0),
    selected: selected !== undefined && selected >= 0 && selected < itemCountOf(clip) ? selected : undefined,
  };
}

import type { ToViewer, WireClip, WireCursor } from '../../src/protocol';
import { COMMANDS } from '../commands';
import { Figure } from '../figure/figure';
import { FrameCache } from '../figure/frameCache';
import { itemCountOf, valuesPerFrame } from '../figure/clipFacts';
import type { Viewer } from '../viewer';
import { isEnabled } from '../viewerCommand';
import { mainClip, type ViewerState } from './viewerState';

type Place = Pick<ViewerState, 'frameIndex' | 'rest' | 'selected'>;

export function receive(viewer: Viewer, message: ToViewer): void {
  const { store, playback } = viewer;
  switch (message.type) {
    case 'loading':
    case 'notice':
      return store.set({ message, playing: false, hovered: undefined });
    case 'clip':
      return showClip(viewer, message);
    case 'frames':
      store.state.figures.find(({ clip }) => clip.revision === message.revision)?.frames.add(message.frames);
      return playback.pose();
    case 'cursor': {
      const clip = mainClip(store.state);
      if (clip?.source !== message.source) return;
      return store.set({
        ...within(clip, placeAt(message.cursor, store.state.frameIndex)),
        seekVersion: store.state.seekVersion + 1,
        alsoSelected: [],
        playing: false,
      });
    }
    case 'quality':
      return store.set({ quality: message });
    case 'answer':
      return viewer.answers.receive(message.id, message.result);
    case 'run': {
      const command = COMMANDS.find(({ id }) => id === message.command);
      return command && isEnabled(command, store.state) ? command.run(viewer) : undefined;
    }
    case 'lock':
      return store.set({ locked: message.locked });
  }
}

function showClip({ store, post }: Viewer, message: Extract<ToViewer, { type: 'clip' }>): void {
  const { state } = store;
  const { clip, cursor, changed } = message;
  const sameSource = state.source === clip.source;
  const previous = sameSource ? state.figures.at(0) : undefined;
  if (previous && !state.message && clip.revision < previous.clip.revision) return;

  const frames = new FrameCache(clip.frameCount, valuesPerFrame(clip), (start, count) =>
    post({ type: 'needFrames', revision: clip.revision, start, count }),
  );
  if (previous && changed) frames.inherit(previous.frames, changed);
  if (message.frames) frames.add(message.frames);
  const figure = new Figure(clip, frames);
  if (previous) figure.standInFor(previous);

  const opening = clip.placement.openingFrameIndex;
  const start = placeAt(cursor ?? { frameIndex: opening }, opening);
  store.set({
    message: undefined,
    source: clip.source,
    figures: sameSource ? [figure, ...state.figures.slice(1)] : [figure],
    hovered: undefined,
    ...within(clip, sameSource ? state : start),
    ...(previous && itemCountOf(previous.clip) === itemCountOf(clip) ? {} : { alsoSelected: [] }),
    ...(previous?.clip.frameCount === clip.frameCount ? {} : { range: undefined }),
    ...(sameSource ? {} : { camera: undefined, quality: undefined, editingRate: false }),
    playing: sameSource && state.playing && clip.frameCount > 1,
  });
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
    frameIndex: Math.max(0, Math.min(frameIndex, clip.frameCount - 1)),
    rest: clip.figure.kind === 'skeleton' && (rest || clip.frameCount === 0),
    selected: selected !== undefined && selected >= 0 && selected < itemCountOf(clip) ? selected : undefined,
  };
}

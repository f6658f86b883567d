// The ground reactions and markers of a motion's trial, which the host reads from files of their own.
import { signal } from '@preact/signals-core';
import { Vector3 } from 'three';
import { markerRadius } from '../../../src/core/render/scene/shapes';
import type { ToViewer } from '../../../src/protocol';
import type { WireTrack } from '../../../src/protocol/trialOverlay';
import type { Figure } from '../../figure/figure';
import { derivedLayer } from '../../scene/derivedLayer';
import type { Layer } from '../../scene/layer';
import { BALL, LIT_IN_FRONT, Solids, solidsLayer } from '../../scene/solids';
import { post } from '../../state/host';
import { mainClip, state } from '../../state/viewerState';
import { onChange, ReplyCache } from '../../ui/signals';
import { ForceArrows } from './forceArrows';
import { FrameFeed } from './frameFeed';
import { labState } from './state';

const MAX_CHUNKS = 128;
/** Smaller than a trial's own, so that the skeleton shows through them. */
const MARKER_SCALE = 0.7;

const received = signal<Extract<ToViewer, { type: 'tracks' }>>();
/** By track and first frame. */
const chunks = new ReplyCache<Float32Array>(MAX_CHUNKS);

/** Undefined for a clip that can have none. */
export function mainTracks(): readonly WireTrack[] | undefined {
  const clip = mainClip();
  const isOurs = clip?.figure.kind === 'skeleton' && received.value?.source === clip.source;
  return isOurs ? received.value?.tracks : undefined;
}

export function askForTracks(): void {
  onChange(
    () => [mainClip()?.revision],
    () => mainClip()?.hasSidecar && post({ type: 'needTracks' }),
  );
}

export function receiveTracks(message: ToViewer): void {
  if (message.type === 'tracks') {
    chunks.clear();
    received.value = message;
  }
  if (message.type === 'trackFrames') chunks.set(`${message.id} ${message.start}`, message.values);
}

function feedOf({ id, valuesPerFrame }: WireTrack, figure: Figure): FrameFeed {
  return new FrameFeed(figure.clip, valuesPerFrame, ({ start, end }) =>
    chunks.get(`${id} ${start}`, () => post({ type: 'needTrackFrames', id, start, end })),
  );
}

function forcesLayer(track: WireTrack, figure: Figure): Layer {
  const arrows = new ForceArrows(figure, track.count, track.peakNewtons);
  const feed = feedOf(track, figure);
  return solidsLayer(arrows.solids, {
    update(frame) {
      const start = feed.seek(Number(figure.shown), state.speed);
      arrows.lay(feed.values, start, frame);
    },
    paint: (context, frame) => arrows.paint(context, frame),
  });
}

function markersLayer(track: WireTrack, figure: Figure): Layer {
  const balls = new Solids(BALL, LIT_IN_FRONT, track.count);
  const feed = feedOf(track, figure);
  const centre = new Vector3();
  return solidsLayer([balls], {
    update(frame) {
      const start = feed.seek(Number(figure.shown), state.speed);
      const radius = MARKER_SCALE * markerRadius(frame, figure);
      for (let marker = 0; feed.values && marker < track.count; marker++) {
        centre.fromArray(feed.values, start + 3 * marker).applyMatrix4(figure.space.fromFile);
        if (!Number.isNaN(centre.x)) balls.ball(centre, radius, frame.palette.colors.held);
      }
    },
  });
}

export function isTrackShown({ kind }: WireTrack): boolean {
  return kind === 'forces' ? labState.showTrialForces : labState.showTrialMarkers;
}

function trackLayer(
  kind: WireTrack['kind'],
  create: typeof forcesLayer,
): (figure: Figure) => Layer | undefined {
  return (figure) => {
    if (!figure.clip.hasSidecar || figure !== state.figures[0]) return undefined;
    return derivedLayer(
      () =>
        typeof figure.shown === 'number' && mainTracks()?.find((it) => it.kind === kind && isTrackShown(it)),
      (track) => create(track, figure),
    );
  };
}

export const TRACK_LAYERS = [trackLayer('forces', forcesLayer), trackLayer('markers', markersLayer)];

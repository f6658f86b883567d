import { plateLoads } from '../../model/plates/loads';
import { type Clip, frameNumberOf } from '../../model/clip';
import { secondsAt } from '../../model/clipBase';
import type { FrameSpan } from '../../model/frames';
import type { MarkerTrial } from '../../model/markerTrial';
import { namesOf, readPositions } from '../../model/positions';
import { upAxisName } from '../../model/upAxis';
import { float32Text } from '../writing/float32Text';

export interface JsonOptions {
  /** Within the clip. The default is every frame. */
  readonly frames?: FrameSpan;
  /** In place of the clip's own rate. */
  readonly frameRate?: number;
}

/** Roughly how many vectors or samples go into one piece. */
const PIECE_ITEMS = 16384;

function vectorText(values: ArrayLike<number>, index: number): string {
  const [x, y, z] = [values[index * 3], values[index * 3 + 1], values[index * 3 + 2]];
  return Number.isFinite(x + y + z) ? `[${float32Text(x)},${float32Text(y)},${float32Text(z)}]` : 'null';
}

function* list(start: number, end: number, itemText: (index: number) => string): Generator<string> {
  let piece = '[';
  for (let index = start; index < end; index++) {
    piece += (index > start ? ',' : '') + itemText(index);
    if ((index - start + 1) % PIECE_ITEMS > 0) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}]`;
}

function* positionPieces(clip: Clip, pointCount: number, start: number, end: number): Generator<string> {
  const step = Math.ceil(PIECE_ITEMS / Math.max(1, pointCount));
  for (let first = start; first < end; first += step) {
    const frameCount = Math.min(step, end - first);
    const positions = readPositions(clip, first, frameCount);
    let piece = '';
    for (let frame = 0; frame < frameCount; frame++) {
      piece += first + frame > start ? ',\n[' : '\n[';
      for (let point = 0; point < pointCount; point++) {
        piece += (point > 0 ? ',' : '') + vectorText(positions, frame * pointCount + point);
      }
      piece += ']';
    }
    yield piece;
  }
}

function* trialPieces(trial: MarkerTrial, start: number, end: number, frameRate?: number): Generator<string> {
  const { analog, events, forcePlates } = trial;
  const [first, last] = [start * analog.samplesPerFrame, end * analog.samplesPerFrame];
  const rate = frameRate === undefined ? analog.rate : frameRate * analog.samplesPerFrame;
  const names = JSON.stringify(analog.channels.map(({ name }) => name));
  yield `,\n"analog":{"rate":${float32Text(rate)},"names":${names},"values":[`;
  for (let channel = 0; channel < analog.channels.length; channel++) {
    const samples = analog.read(channel);
    yield channel > 0 ? ',\n' : '\n';
    yield* list(first, last, (sample) => float32Text(samples[sample]));
  }

  yield ']},\n"events":';
  yield* list(0, events.length, (index) => {
    const { label, context, time } = events[index];
    return `{"label":${JSON.stringify(label)},"context":${JSON.stringify(context)},"time":${float32Text(time)}}`;
  });

  yield ',\n"forcePlates":[';
  for (const [index, { type }] of forcePlates.entries()) {
    const loads = plateLoads(trial, index);
    const vectors = (values: ArrayLike<number> | undefined): Iterable<string> =>
      values ? list(first, last, (sample) => vectorText(values, sample)) : ['[]'];
    yield `${index > 0 ? ',' : ''}\n{"type":${JSON.stringify(type)},"force":`;
    yield* vectors(loads.ok ? loads.force : undefined);
    yield ',"centreOfPressure":';
    yield* vectors(loads.ok ? loads.centreOfPressure : undefined);
    yield '}';
  }
  yield ']';
}

/** A clip as JSON in the file's units and axes, in pieces: a long clip would not fit in one string. */
export function* clipJson(clip: Clip, { frames, frameRate }: JsonOptions = {}): Generator<string> {
  const { start, end } = frames ?? { start: 0, end: clip.frameCount };
  const names = namesOf(clip);
  const head = {
    format: clip.format,
    frameCount: end - start,
    frameRate: frameRate ?? Number(float32Text(clip.frameRate.value)),
    firstFrame: frameNumberOf(clip, start),
    startTime: Number(secondsAt(clip, frameRate ?? clip.frameRate.value, start).toFixed(9)),
    ...(clip.kind === 'skeleton' &&
      clip.frameNumbers && { frameNumbers: Array.from(clip.frameNumbers).slice(start, end) }),
    units: clip.unit?.source === 'stated' ? clip.unit.value.name : null,
    ...(clip.up?.source === 'user' && { up: upAxisName(clip.up.value) }),
    names,
  };
  yield `${JSON.stringify(head).slice(0, -1)},\n"positions":[`;
  yield* positionPieces(clip, names.length, start, end);
  yield ']';
  if (clip.kind === 'markers' && clip.format === 'c3d') yield* trialPieces(clip, start, end, frameRate);
  yield '}\n';
}

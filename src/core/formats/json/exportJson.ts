import { vectorAt } from '../../model/arithmetic';
import { type Clip, frameNumberOf } from '../../model/clip';
import { secondsAt } from '../../model/clipBase';
import { isEstimate, type Reliability, reliabilityOf } from '../../model/estimates';
import { type MarkerTrial, POINTS_ALONE } from '../../model/markerTrial';
import { plateLoads } from '../../model/plates/loads';
import { namesOf } from '../../model/positions';
import { upAxisName } from '../../model/upAxis';
import { storesOf } from '..';
import { eachFramePositions, frameChunks, rowChunks } from '../writing/chunks';
import type { Exporter } from '../writing/exporter';
import { float32Text } from '../writing/float32Text';
import { rateNotes } from '../writing/notes';

function vectorText(values: ArrayLike<number>, index: number): string {
  const [x, y, z] = vectorAt(values, index);
  return Number.isFinite(x + y + z) ? `[${float32Text(x)},${float32Text(y)},${float32Text(z)}]` : 'null';
}

function* list(count: number, itemText: (index: number) => string): Generator<string> {
  yield* frameChunks('[', count, (index) => (index > 0 ? ',' : '') + itemText(index));
  yield ']';
}

function* positionRows(clip: Clip): Generator<string> {
  for (const [frameIndex, positions] of eachFramePositions(clip)) {
    let row = frameIndex > 0 ? ',\n[' : '\n[';
    for (let point = 0; point * 3 < positions.length; point++)
      row += (point > 0 ? ',' : '') + vectorText(positions, point);
    yield `${row}]`;
  }
}

function* signalChunks(clip: Clip): Generator<string> {
  const { analog = POINTS_ALONE.analog, events = [] } = clip;
  const sampleCount = clip.frameCount * analog.samplesPerFrame;
  const names = JSON.stringify(analog.channels.map(({ name }) => name));
  yield `,\n"analog":{"rate":${float32Text(analog.rate)},"names":${names},"values":[`;
  for (let channel = 0; channel < analog.channels.length; channel++) {
    const samples = analog.read(channel);
    yield channel > 0 ? ',\n' : '\n';
    yield* list(sampleCount, (sample) => float32Text(samples[sample]));
  }

  yield ']},\n"events":';
  yield* list(events.length, (index) => {
    const { label, context, time } = events[index];
    return `{"label":${JSON.stringify(label)},"context":${JSON.stringify(context)},"time":${float32Text(time)}}`;
  });

  yield ',\n"forcePlates":[';
  if (clip.kind === 'markers') yield* plateChunks(clip, sampleCount);
  yield ']';
}

function* plateChunks(trial: MarkerTrial, sampleCount: number): Generator<string> {
  for (const [index, { type }] of trial.forcePlates.entries()) {
    const loads = plateLoads(trial, index);
    const vectors = (values: ArrayLike<number> | undefined): Iterable<string> =>
      values ? list(sampleCount, (sample) => vectorText(values, sample)) : ['[]'];
    yield `${index > 0 ? ',' : ''}\n{"type":${JSON.stringify(type)},"force":`;
    yield* vectors(loads.ok ? loads.force : undefined);
    yield ',"centreOfPressure":';
    yield* vectors(loads.ok ? loads.centreOfPressure : undefined);
    yield '}';
  }
}

/** Where some points are estimates: for each of those, by its name, how far its x, y and z can be trusted. */
function estimatesOf(clip: Clip): { estimated?: Record<string, Reliability[]> } {
  const points = clip.kind === 'markers' ? clip.points.filter(isEstimate) : [];
  const estimated = Object.fromEntries(points.map((point) => [point.name, reliabilityOf(point)]));
  return points.length > 0 ? { estimated } : {};
}

/** A clip as JSON in the file's units and axes, in chunks: a long clip would not fit in one string. */
function* clipJson(clip: Clip): Generator<string> {
  const { frameCount, frameRate, unit } = clip;
  const head = {
    format: clip.format,
    frameCount,
    frameRate: frameRate.source === 'user' ? frameRate.value : Number(float32Text(frameRate.value)),
    firstFrame: frameNumberOf(clip, 0),
    startTime: Number(secondsAt(clip, frameRate.value, 0).toFixed(9)),
    ...(clip.kind === 'skeleton' && clip.frameNumbers && { frameNumbers: Array.from(clip.frameNumbers) }),
    units: unit && unit.source !== 'assumed' ? unit.value.name : null,
    ...(clip.up?.source === 'user' && { up: upAxisName(clip.up.value) }),
    names: namesOf(clip),
    ...estimatesOf(clip),
  };
  yield `${JSON.stringify(head).slice(0, -1)},\n"positions":[`;
  yield* positionRows(clip);
  yield ']';
  if (storesOf(clip).events || clip.events?.length || clip.analog?.channels.length) yield* signalChunks(clip);
  yield '}\n';
}

export const exportJson: Exporter = (source) => ({
  chunks: rowChunks(clipJson(source.clip)),
  notes: source.clip.frameCount > 1 ? rateNotes(source) : [],
});

// Pictures and movies of clips: which frames are drawn, and from where.
import { t } from '@vscode/l10n';
import { type FrameSpan, spreadIndices } from '../model/frames';
import type { NamedClip } from '../model/overrides';
import { Refusal } from '../model/refusal';
import { type Actor, placeActors } from './actors';
import { gifPalette, GifWriter, PALETTE_FRAMES, samplePixels } from './gif';
import { checkOptions, LIMITS, type RenderKind, type RenderOptions } from './options';
import type { Lettering } from './raster/lettering';
import { createPicture, paste, type Picture, type PixelSize } from './raster/picture';
import { paletteOf, type ScenePalette } from './scene/colors';
import { itemsOf } from './scene/figureClip';
import {
  aim,
  facingOf,
  FIELD_DEGREES,
  followingStep,
  groupOf,
  type Subject,
  type ViewDirection,
  VIEWS,
} from './scene/framing';
import { SceneCamera } from './scene/sceneCamera';
import { planStrip, type PoseSample, sampledFrames, samplePose, wholeSamples } from './scene/strip';
import { Vector3 } from './scene/three';
import { type DrawOptions, SceneRenderer } from './sceneRenderer';

const USUAL_SIZES = {
  pose: { width: 960, height: 960 },
  strip: { width: 2100, height: 700 },
  movie: { width: 640, height: 480 },
};
/** Samples along each side of a pixel. */
const QUALITIES = { pose: 4, strip: 4, movie: 2 } as const;
/** By default a movie shows every frame, or every second, third… so as to stay within this rate. */
const USUAL_RATE = 30.5;
/** In figure sizes: clips that come further apart than this have different paths. */
const PARTED = 0.4;

export interface Still {
  readonly picture: Picture;
  /** The first clip's frames that are drawn. */
  readonly frameIndices: readonly number[];
  /** Whether a strip's poses were moved from their places, to stand in a row. */
  readonly isRow: boolean;
  readonly notes: readonly string[];
}

export interface Movie extends PixelSize {
  readonly frameCount: number;
  readonly frameRate: number;
  readonly palette: ScenePalette;
  readonly notes: readonly string[];
  /** Draws the frames that pass the test, or all. Each replaces the pixels of the one before. */
  frames(isWanted?: (frame: number) => boolean): Generator<Int32Array>;
}

/** The clips, ready to be drawn. */
interface PreparedScene {
  readonly actors: readonly Actor[];
  readonly span: FrameSpan;
  /** Spread over the span, without the frames that show little. */
  readonly samples: readonly PoseSample[];
  /** At the first sample. */
  readonly subject: Subject;
  readonly facing: number;
  /** The one that was asked for. */
  readonly direction?: ViewDirection;
  readonly drawOptions: DrawOptions;
  readonly notes: string[];
}

function spanOf({ frame, frames }: RenderOptions, frameCount: number): FrameSpan {
  const start = frame ?? frames?.start ?? 0;
  const count = Math.max(1, frameCount);
  if (start >= count) {
    const message = t`There is no frame ${start}: the frame indices go from 0 to ${count - 1}.`;
    throw new Refusal('bad-request', message);
  }
  const end = Math.min(count, frame === undefined ? (frames?.end ?? count) : frame + 1);
  if (end <= start) throw new Refusal('bad-request', t`The range of frames is empty.`);
  return { start, end };
}

function poseAll(actors: readonly Actor[], seconds: number): Subject | undefined {
  for (const actor of actors) actor.seek(seconds);
  return groupOf(actors);
}

async function prepareScene(
  clips: readonly NamedClip[],
  options: RenderOptions,
  kind: RenderKind,
  lettering: Lettering,
): Promise<PreparedScene> {
  if (options.sideBySide && clips.length < 2)
    throw new Refusal('bad-request', t`Standing side by side takes two clips or more.`);
  const { actors, notes } = await placeActors(clips, options, kind !== 'strip');
  const [first] = actors;
  const span = spanOf(options, first.source.frameCount);
  const samples = wholeSamples(
    sampledFrames(span).flatMap((frameIndex) => {
      const group = poseAll(actors, first.secondsAt(frameIndex));
      return group ? [samplePose(frameIndex, group)] : [];
    }),
  );
  const subject = samples.length > 0 && poseAll(actors, first.secondsAt(samples[0].frameIndex));
  if (!subject) throw new Refusal('no-clip', t`No marker has a position in these frames.`);

  const texts = [
    ...(options.labels ? itemsOf(first.clip).map(({ name }) => name) : []),
    ...(actors.length > 1 ? actors.map(({ name }) => name) : []),
    ...(first.arrows?.peakNewtons ? ['N'] : []),
  ];
  if (texts.length > 0) await lettering.prepare(texts);
  const facing = facingOf(first);
  const view = options.view && VIEWS[options.view];
  const drawOptions = {
    ...options,
    size: options.size ?? USUAL_SIZES[kind],
    palette: paletteOf(options.theme ?? 'light'),
    quality: QUALITIES[kind],
    lettering: texts.length > 0 ? lettering : undefined,
  };
  const direction = view && { ...view, azimuth: facing + view.azimuth };
  return { actors, span, samples, subject, facing, direction, drawOptions, notes };
}

/** A camera that has all the points in view, by default from where the viewer opens. */
function cameraFor(
  framed: Vector3[],
  { subject, direction, actors, drawOptions: { size } }: PreparedScene,
  { orthographic = false }: RenderOptions,
): [camera: SceneCamera, target: Vector3] {
  const camera = Object.assign(new SceneCamera(FIELD_DEGREES, size.width / size.height), { orthographic });
  const target = new Vector3();
  const opening = { ...VIEWS.oblique, azimuth: actors[0].space.heading + VIEWS.oblique.azimuth };
  aim(camera, target, { ...subject, framed }, direction ?? opening);
  return [camera, target];
}

/** From each actor to the first, along the floor. */
function gapsAt(actors: readonly Actor[], frameIndex: number): Vector3[] {
  poseAll(actors, actors[0].secondsAt(frameIndex));
  return actors.map(({ centre }) => actors[0].centre.clone().sub(centre).setY(0));
}

/** As if the others stood where the first does. */
function gathered(actors: readonly Actor[], { frameIndex }: PoseSample): PoseSample {
  const framed = gapsAt(actors, frameIndex).flatMap((gap, i) =>
    actors[i].framed.map((point) => point.clone().add(gap)),
  );
  return { frameIndex, centre: actors[0].centre.clone(), framed };
}

/** Clips that are side by side each get a strip of their own, one below another. */
function drawStrip(scene: PreparedScene, options: RenderOptions): Omit<Still, 'notes'> {
  const { actors, samples, subject, facing, direction, drawOptions } = scene;
  const rows = options.sideBySide ? actors.map((actor) => [actor]) : [actors];
  const { width, height } = options.size ?? {
    width: drawOptions.size.width,
    height: Math.min(LIMITS.maxSide, drawOptions.size.height * rows.length),
  };
  const size = { width, height: Math.floor(height / rows.length) };
  const { orthographic = false, poses: count } = options;
  // Where their paths part, each pose goes below the first clip's.
  const isRow =
    rows.length > 1 &&
    samples.some(({ frameIndex }) =>
      gapsAt(actors, frameIndex).some((gap) => gap.length() > PARTED * subject.sizeMetres),
    );
  const planned = isRow ? samples.map((sample) => gathered(actors, sample)) : samples;
  const choices = { aspect: width / size.height, facing, direction, orthographic, count, isRow };
  const { poses, isOnPath, camera, target } = planStrip(planned, subject, choices);
  const picture = createPicture({ width, height });
  rows.forEach((inRow, row) => {
    const moments = poses.map(({ frameIndex, shift, fade }) => ({
      seconds: actors[0].secondsAt(frameIndex),
      shift: isRow ? gapsAt(actors, frameIndex)[row].add(shift) : shift,
      fade,
    }));
    // The last takes the pixels that are left over.
    const own = row < rows.length - 1 ? size : { width, height: height - row * size.height };
    paste(
      picture,
      new SceneRenderer(inRow, { ...drawOptions, size: own }).draw(camera, target, moments),
      0,
      row * size.height,
    );
  });
  return { picture, frameIndices: poses.map(({ frameIndex }) => frameIndex), isRow: !isOnPath };
}

/** One pose, or a strip of key poses. Rejects with `Refusal`. */
export async function drawStill(
  clips: readonly NamedClip[],
  given: unknown,
  lettering: Lettering,
): Promise<Still> {
  const { options, kind: asked } = checkOptions(given, false);
  const frameCount = clips.at(0)?.clip.frameCount ?? 0;
  const { start, end } = spanOf(options, frameCount);
  const kind = end - start === 1 ? 'pose' : asked;
  const scene = await prepareScene(clips, options, kind, lettering);
  const { actors, samples, drawOptions, notes } = scene;
  if (kind === 'strip') return { ...drawStrip(scene, options), notes };
  const [camera, target] = cameraFor([...samples[0].framed], scene, options);
  const picture = new SceneRenderer(actors, drawOptions).draw(camera, target, [
    { seconds: actors[0].secondsAt(start) },
  ]);
  return { picture, frameIndices: [start], isRow: false, notes };
}

/** Rejects with `Refusal`. */
export async function planMovie(
  clips: readonly NamedClip[],
  given: unknown,
  lettering: Lettering,
): Promise<Movie> {
  const { options } = checkOptions(given, true);
  const scene = await prepareScene(clips, options, 'movie', lettering);
  const { actors, span, samples, subject, drawOptions, notes } = scene;
  const [first] = actors;
  const frameRate = options.fps ?? Math.max(1, first.frameRate / Math.ceil(first.frameRate / USUAL_RATE));
  const [startSeconds, lastSeconds] = [span.start, span.end - 1].map((index) => first.secondsAt(index));
  const frameCount = Math.max(1, Math.round((lastSeconds + 1 / first.frameRate - startSeconds) * frameRate));
  if (!(frameCount <= LIMITS.movieFrames)) {
    const message = t`That is ${frameCount} frames, and the limit is ${LIMITS.movieFrames}. Choose a shorter range, or a lower rate.`;
    throw new Refusal('bad-request', message);
  }
  const secondsAt = (frame: number): number => Math.min(startSeconds + frame / frameRate, lastSeconds);

  // A jump stays within the picture, and a climb takes the camera up.
  const heights = samples.map(({ centre }) => centre.y);
  const climbs = Math.max(...heights) - Math.min(...heights) > subject.sizeMetres;
  /** Poses the clips at each frame in turn, and gives how far the camera has gone. */
  function* travel(): Generator<{ frame: number; group?: Subject; way: Vector3 }> {
    const [anchor, step, way] = [subject.centre.clone(), new Vector3(), new Vector3()];
    for (let frame = 0; frame < frameCount; frame++) {
      const group = poseAll(actors, secondsAt(frame));
      if (group && options.follow !== false) anchor.add(followingStep(group, anchor, true, step));
      way.subVectors(anchor, subject.centre);
      yield { frame, group, way: climbs ? way : way.setY(0) };
    }
  }
  // The whole movie is framed at once, as the camera sees it, so that the picture never zooms.
  const framed: Vector3[] = [];
  const sampled = new Set(sampledFrames({ start: 0, end: frameCount }));
  for (const { frame, group, way } of travel())
    if (sampled.has(frame)) group?.framed.forEach((point) => framed.push(point.clone().sub(way)));
  const [camera, home] = cameraFor(framed, scene, options);
  const homePosition = camera.position.clone();
  const renderer = new SceneRenderer(actors, { ...drawOptions, isFollowing: options.follow !== false });

  function* frames(isWanted?: (frame: number) => boolean): Generator<Int32Array> {
    for (const { frame, way } of travel()) {
      if (isWanted?.(frame) === false) continue;
      camera.position.addVectors(homePosition, way);
      yield renderer.draw(camera, home.clone().add(way), [{ seconds: secondsAt(frame) }]).pixels;
    }
  }
  return { ...drawOptions.size, frameCount, frameRate, palette: drawOptions.palette, notes, frames };
}

/** The file's chunks, each drawn as it is asked for. */
export function* gifOf(movie: Movie): Generator<Uint8Array> {
  const spread = new Set(spreadIndices(movie.frameCount, PALETTE_FRAMES));
  const samples = Array.from(
    movie.frames((frame) => spread.has(frame)),
    samplePixels,
  );
  const gif = new GifWriter(movie, movie.frameRate, gifPalette(samples, movie.palette));
  for (const pixels of movie.frames()) yield gif.add(pixels);
  yield gif.finish();
}

export async function pngOf({ width, height, pixels }: Picture): Promise<Uint8Array> {
  const { encodePng } = await import('./libraries');
  const channels = pixels.every((pixel) => pixel >>> 24 === 255) ? 3 : 4;
  const data = new Uint8Array(width * height * channels);
  for (let pixel = 0, at = 0; pixel < pixels.length; pixel++) {
    const alpha = pixels[pixel] >>> 24;
    // A PNG's colours are not multiplied by their alpha.
    for (let shift = 0; shift < 24; shift += 8)
      data[at++] = Math.min(255, (((pixels[pixel] >> shift) & 255) * 255) / (alpha || 1) + 0.5);
    if (channels === 4) data[at++] = alpha;
  }
  return encodePng({ width, height, data, channels }, { zlib: { level: 6 } });
}

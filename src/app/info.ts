import { placeClip } from '../core/analysis/placement/placeClip';
import { storesOf } from '../core/formats';
import { float32Text } from '../core/formats/writing/float32Text';
import { type Clip, hasStandInBody } from '../core/model/clip';
import { type ItemSummary, secondsAt } from '../core/model/clipBase';
import { tickCountOf } from '../core/model/frameClock';
import { namesOf } from '../core/model/positions';
import type { Placement } from '../core/model/placement';
import { upAxisName } from '../core/model/upAxis';
import type { LoadedFile } from '../platform/clipLoader';
import { countOf, problemsWithSidecar } from './check';

export interface Description {
  readonly file: string;
  readonly skeleton?: string;
  readonly clip: Clip;
  readonly placement: Placement;
  readonly errors: number;
  readonly warnings: number;
}

export function describeFile(loaded: LoadedFile<string> & { readonly clip: Clip }): Description {
  const { file, clip, skeleton } = loaded;
  const problems = problemsWithSidecar(loaded);
  const [errors, warnings] = [countOf(problems, 'error'), countOf(problems, 'warning')];
  return { file, skeleton: skeleton?.file, clip, placement: placeClip(clip), errors, warnings };
}

/** Such as `Y` or `-Z`. */
export const upName = ({ up }: Pick<Placement, 'up'>): string => upAxisName(up.value).replace('+', '');

/** The rate, unit and up axis with their sources, as the JSON of `gait` and `measure` has them. */
export function factsRecord({ frameRate, unit, up }: Pick<Placement, 'frameRate' | 'unit' | 'up'>): object {
  return {
    frameRate,
    units: { value: unit.value.name, source: unit.source },
    up: { value: upName({ up }), source: up.source },
  };
}

/** Empty for a file that names none. */
function takesOf({ item, takeName: name, frameCount, frameRate }: Clip): readonly ItemSummary[] {
  return item?.all ?? (name === undefined ? [] : [{ name, frameCount, frameRate: frameRate.value }]);
}

/** As `info --json` prints it. */
export function infoRecord({
  file,
  skeleton,
  clip,
  placement,
  errors,
  warnings,
}: Description): Record<string, unknown> {
  const { frameRate, unit, up, body, item } = placement;
  const tidy = (value: number): number => Number(float32Text(value));
  return {
    file,
    skeleton,
    format: clip.format,
    frameCount: clip.frameCount,
    frameRate: tidy(frameRate.value),
    firstFrame: clip.firstFrame,
    startTime: Number(secondsAt(clip, frameRate.value, 0).toFixed(9)),
    duration: tidy(tickCountOf(clip) / frameRate.value),
    units: unit.value.name,
    up: upAxisName(up.value),
    assumed: Object.entries({ frameRate, units: unit, up, ...(body && { layout: body.layout }) })
      .flatMap(([key, { source }]) => (source === 'assumed' ? [key] : []))
      .concat(hasStandInBody(clip) ? ['body'] : []),
    names: namesOf(clip),
    ...(clip.kind === 'skeleton' &&
      clip.smpl && {
        body: {
          family: clip.smpl.family ?? null,
          gender: clip.smpl.gender ?? null,
          model: clip.smpl.model ?? null,
        },
      }),
    ...(clip.kind === 'markers' &&
      clip.storedAs && {
        layout: body?.layout.value ?? null,
      }),
    ...(storesOf(clip).skin && {
      meshCount: (clip.kind === 'skeleton' && clip.meshCount) || 0,
    }),
    ...((storesOf(clip).items || storesOf(clip).bodyParameters) && {
      item: item?.index ?? 0,
      itemCount: item?.count ?? 1,
      items: takesOf(clip).map(({ name, frameCount, frameRate: rate }) => ({
        name,
        frameCount,
        frameRate: tidy(rate),
        duration: tidy(frameCount / rate),
      })),
    }),
    ...(clip.kind === 'markers' &&
      !clip.storedAs && {
        analog: {
          rate: tidy(frameRate.value * clip.analog.samplesPerFrame),
          names: clip.analog.channels.map(({ name }) => name),
        },
        events: clip.events.map(({ label, context, time }) => ({ label, context, time: tidy(time) })),
        forcePlates: clip.forcePlates.map(({ type }) => ({ type })),
      }),
    errors,
    warnings,
  };
}

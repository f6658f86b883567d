import { basename } from 'node:path';
import { placeClip } from '../../core/analysis/placement/placeClip';
import type { Exported, ExportSource } from '../../core/formats/writing/exporter';
import { stemOf, withRestPose } from '../../core/formats/writing/exportSource';
import type { Target } from '../../core/formats/writing/targets';
import { bvhFormat } from '../../core/formats/bvh/bvhFormat';
import type { Clip, SkeletonClip } from '../../core/model/clip';
import { withOverrides } from '../../core/model/overrides';
import type { Placement } from '../../core/model/placement';
import type { RepairRequest } from '../../core/operations/repairRequest';
import { CommandError } from '../exit';
import { framesWithin } from './frameSpan';
import { noteAssumedUp } from './guesses';
import type { ConvertFlags, Output } from './output';
import { overridesOf, requestsOf } from './repairFlags';
import { repairTrial } from './repairTrial';
import { trialFlagsIn } from './trialFlags';

/** The unit and up axis come from the whole input, as the viewer shows it: a short crop can mislead a guess. */
function placementAfter(input: Clip, result: Clip, flags: ConvertFlags): Placement {
  const before = placeClip(input, { unit: flags.fromUnits, up: flags.fromUp });
  const isEdited = requestsOf(flags).length + trialFlagsIn(flags).length > 0 || flags.rate !== undefined;
  if (!isEdited && result.frameCount === input.frameCount) return before;
  const converted = flags.units ? ({ value: flags.units, source: 'user' } as const) : before.unit;
  const unit = (flags.scale ?? 1) === 1 ? converted : undefined;
  const up = flags.up ? ({ value: flags.up, source: 'user' } as const) : before.up;
  const after = placeClip(result, { unit: unit?.value, up: up.value });
  return { ...after, unit: unit ?? after.unit, up };
}

function readBack({ pieces }: Exported): SkeletonClip {
  const reader = bvhFormat.createReader({ precision: 'double' });
  const decoder = new TextDecoder();
  for (const piece of pieces)
    reader.push(typeof piece === 'string' ? piece : decoder.decode(piece, { stream: true }));
  return reader.finish().clip;
}

function refuseNewSkeleton(before: SkeletonClip, after: SkeletonClip): void {
  if (JSON.stringify(before.skeleton.joints) === JSON.stringify(after.skeleton.joints)) return;
  throw new CommandError(
    'these flags change the skeleton, which an AMC does not hold; convert to .bvh instead',
  );
}

/** A file written anew by a target's exporter. */
export function freshOutput(target: Target, output: string): Output {
  return {
    async render({ file, clip: read }, given) {
      const flags = {
        ...given,
        removeBaseline: target.extension === '.mot' && given.removeBaseline !== false,
      };
      const exporter = await target.load();
      const write = async (clip: Clip): Promise<Exported> => {
        const source: ExportSource = {
          clip,
          placement: placementAfter(read, clip, flags),
          name: stemOf(basename(output)),
          isUnitChosen: flags.units !== undefined,
        };
        const { table, rotations, removeBaseline, encoding } = flags;
        return exporter(source, { table, rotations, removeBaseline, encoding });
      };
      const finish = ({ pieces, notes }: Exported): Exported['pieces'] => {
        for (const note of notes) flags.note(note);
        return pieces;
      };
      const clip = withRestPose(read);
      if (clip.kind === 'markers') return finish(await write(await repairTrial(file, clip, flags)));

      // Other formats' rotations become a BVH's Euler angles in the writing, so those are tidied after it.
      const comesLast = ({ kind }: RepairRequest): boolean =>
        target.extension === '.bvh' &&
        clip.format !== 'bvh' &&
        (kind === 'rotationOrder' || kind === 'unwrap');
      const { repairClip } = await import('./repairClip');
      const requests = requestsOf(flags);
      const stated = withOverrides(clip, overridesOf(flags));
      noteAssumedUp(clip, flags);
      const first = requests.filter((request) => !comesLast(request));
      const repaired = repairClip(stated, framesWithin(clip, flags), first, flags).clip;
      if (target.extension === '.amc') refuseNewSkeleton(clip, repaired);
      const exported = await write(repaired);
      if (first.length === requests.length) return finish(exported);
      const tidied = repairClip(readBack(exported), undefined, requests.filter(comesLast), flags).clip;
      return finish({ pieces: (await write(tidied)).pieces, notes: exported.notes });
    },
  };
}

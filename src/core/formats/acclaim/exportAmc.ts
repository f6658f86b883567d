import { t } from '@vscode/l10n';
import { columnsOf } from '../../model/channels';
import { frameClockOf, tickAt } from '../../model/frameClock';
import { Refusal } from '../../model/refusal';
import type { Joint } from '../../model/skeleton';
import { encodeExactly, encoderFor, encodingNamed } from '../text/encoding';
import { quoted } from '../text/phrases';
import { frameChunks } from '../writing/chunks';
import type { Exporter } from '../writing/exporter';
import { float32Text } from '../writing/float32Text';
import { fpsText, heldNotes, recordingNotes, requireSkeleton } from '../writing/notes';
import { withinDofs } from './withinDofs';

function requireOwnNames(joints: readonly Joint[], encoding: string): void {
  const seen = new Set<string>();
  for (const { name } of joints) {
    if (name === '')
      throw new Refusal('export', t`An AMC names each bone that moves, and one in the ASF has no name.`);
    if (seen.has(name))
      throw new Refusal(
        'export',
        t`An AMC tells bones apart by name, and the ASF has two called ${quoted(name)}.`,
      );
    if (!encodeExactly(name, encoding))
      throw new Refusal(
        'export',
        t`The bone name ${quoted(name)} cannot be written in ${encoding}, as its ASF is.`,
      );
    seen.add(name);
  }
}

export const exportAmc: Exporter = (source, options) => {
  const made = source.template?.clip ?? source.clip;
  if (made.kind !== 'skeleton' || (made.format !== 'amc' && (made.format !== 'asf' || !source.template)))
    throw new Refusal(
      'export',
      t`An AMC is written from an AMC alone, as it needs that ASF. Try .bvh or .glb.`,
    );
  const given = requireSkeleton(source, 'AMC');
  const fits = given.skeleton.columnCount === made.skeleton.columnCount;
  const clip = fits ? given : withinDofs(given, made.skeleton);
  const { joints, columnCount, angleUnit } = clip.skeleton;
  const moving = joints.filter(({ channels }) => channels.length > 0);
  const encoding = encodingNamed(options.encoding);
  requireOwnNames(moving, encoding);
  const isForced = moving.some(({ forcedOrder }) => forcedOrder);
  const lines = moving.map((joint) => ({
    joint,
    columns: joint.forcedOrder?.map((channel) => joint.firstColumn + channel) ?? columnsOf(joint),
  }));
  const { frameRate } = source.placement;
  // Another format's usual rate is not an AMC's.
  const statesRate = frameRate.source !== 'assumed' || source.template !== undefined;
  const firstFrame = Math.max(0, clip.firstFrame);

  // Some readers skip the header by looking for the angle unit, so it comes last.
  let head = ':FULLY-SPECIFIED\n';
  if (isForced) head += ':FORCE-ALL-JOINTS-BE-3DOF\n';
  if (statesRate) head += `:SAMPLES-PER-SECOND ${frameRate.value}\n`;
  head += `:${angleUnit.toUpperCase()}\n`;

  const notes = [
    ...(source.template ? [] : [t`The file needs the same ASF as the input. Comments are left out.`]),
    ...heldNotes(clip),
    ...recordingNotes(clip),
  ];
  if (!statesRate) notes.push(t`The frame rate, assumed to be ${fpsText(frameRate.value)}, is not written.`);
  const clock = frameClockOf(clip);
  if (clock?.ticks.some((tick, index) => firstFrame + tick !== clip.frameNumbers?.[index]))
    notes.push(t`Frames are numbered afresh from ${firstFrame}, in order. Gaps are kept.`);

  function frameText(frameIndex: number): string {
    let text = `${firstFrame + tickAt(clock, frameIndex)}\n`;
    for (const { joint, columns } of lines) {
      text += joint.name;
      for (const column of columns) text += ` ${float32Text(clip.values[frameIndex * columnCount + column])}`;
      text += '\n';
    }
    return text;
  }
  const texts = frameChunks(head, clip.frameCount, frameText);
  function* encoded(): Generator<Uint8Array> {
    const encode = encoderFor(encoding);
    if (encoding.startsWith('utf-16')) yield encode('\ufeff');
    for (const text of texts) yield encode(text);
  }
  return { chunks: encoding === 'utf-8' ? texts : encoded(), notes };
};

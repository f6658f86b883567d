import * as vscode from 'vscode';
import { rateText } from '../../core/model/wording';
import { frameNumberOf } from '../../core/model/clip';
import { frameField, optional, positiveField } from './commandArguments';
import { askPositive } from './prompts';
import type { RepairCommand, RepairOrder, RepairTarget } from './repairCommand';

const RANGE = /^\s*(\d*)\s*(?:-|–|to|\.\.)\s*(\d*)\s*$/;

/** The indices of the first and last frame that the selection touches; with none selected, of the clip. */
function selectedFrames({ motion: { model }, selection }: RepairTarget): [number, number] {
  const whole: [number, number] = [0, model.clip.frameCount - 1];
  if (!selection || selection.isEmpty) return whole;
  const { start, end } = selection;
  // A selection of whole lines ends at the start of the next.
  const last = model.sourceMap.frameIndexAt(end.character === 0 ? end.line - 1 : end.line);
  return last < 0 ? whole : [Math.max(0, model.sourceMap.frameIndexAt(start.line)), last];
}

async function askCrop(target: RepairTarget): Promise<RepairOrder | undefined> {
  const { clip } = target.motion.model;
  const [first, last] = [frameNumberOf(clip, 0), frameNumberOf(clip, clip.frameCount - 1)];
  const parse = (text: string): { firstFrame?: number; lastFrame?: number } | undefined => {
    const ends = RANGE.exec(text)
      ?.slice(1)
      .map((digits) => (digits ? Number(digits) : undefined));
    return ends && (ends[0] ?? 0) <= (ends[1] ?? Infinity)
      ? { firstFrame: ends[0], lastFrame: ends[1] }
      : undefined;
  };
  const text = await vscode.window.showInputBox({
    title: vscode.l10n.t('Crop to Frames'),
    prompt: vscode.l10n.t('The first and last frame to keep, of {0} to {1}.', first, last),
    value: selectedFrames(target)
      .map((index) => frameNumberOf(clip, index))
      .join('-'),
    validateInput: (typed) =>
      parse(typed)
        ? undefined
        : vscode.l10n.t('Expected a range such as {0}-{1}, the lower number first.', first, last),
  });
  return text === undefined ? undefined : { request: { kind: 'crop', ...parse(text) } };
}

async function askResample({ facts: { frameRate } }: RepairTarget): Promise<RepairOrder | undefined> {
  const from =
    frameRate.source === 'stated'
      ? frameRate.value
      : await askPositive(
          vscode.l10n.t('Resample'),
          vscode.l10n.t('The rate that the clip has now ({0}).', rateText(frameRate)),
          frameRate.value,
        );
  if (from === undefined) return undefined;
  const now = rateText({ value: from, source: 'stated' });
  const to = await askPositive(
    vscode.l10n.t('Resample'),
    vscode.l10n.t('The new rate, in place of {0}. The duration stays.', now),
    from,
  );
  return to === undefined
    ? undefined
    : { request: { kind: 'resample', frameRate: to }, overrides: { frameRate: from } };
}

export const TIME_COMMANDS: readonly RepairCommand[] = [
  {
    id: 'mocap.crop',
    title: vscode.l10n.t('Crop to Frames…'),
    detail: vscode.l10n.t('Keep a range of frames'),
    formats: ['bvh', 'amc', 'expmap'],
    fromArgument: (fields) => ({
      request: {
        kind: 'crop',
        firstFrame: optional(frameField, fields, 'firstFrame'),
        lastFrame: optional(frameField, fields, 'lastFrame'),
      },
    }),
    ask: askCrop,
  },
  {
    id: 'mocap.resample',
    title: vscode.l10n.t('Resample…'),
    detail: vscode.l10n.t('Another rate, the same duration'),
    formats: ['bvh', 'amc', 'expmap'],
    fromArgument(fields) {
      const from = optional(positiveField, fields, 'from');
      return {
        request: { kind: 'resample', frameRate: positiveField(fields, 'frameRate') },
        overrides: from === undefined ? {} : { frameRate: from },
      };
    },
    ask: askResample,
  },
  {
    id: 'mocap.setRate',
    title: vscode.l10n.t('Set Frame Rate…'),
    detail: vscode.l10n.t('Another rate, the same frames'),
    formats: ['bvh', 'amc'],
    fromArgument: (fields) => ({
      request: { kind: 'setRate', frameRate: positiveField(fields, 'frameRate') },
    }),
    async ask({ facts }) {
      const prompt = vscode.l10n.t(
        'The rate to write, in place of {0}. The frames stay.',
        rateText(facts.frameRate),
      );
      const frameRate = await askPositive(vscode.l10n.t('Set Frame Rate'), prompt, facts.frameRate.value);
      return frameRate === undefined ? undefined : { request: { kind: 'setRate', frameRate } };
    },
  },
  {
    id: 'mocap.loop',
    title: vscode.l10n.t('Blend into a Loop…'),
    detail: vscode.l10n.t('Ease the end into the start'),
    formats: ['bvh', 'amc', 'expmap'],
    fromArgument: (fields) => ({
      request: { kind: 'loop', blendSeconds: optional(positiveField, fields, 'blendSeconds') },
    }),
    async ask({ motion, facts: { frameRate } }) {
      const halfSeconds = (motion.model.clip.frameCount - 1) / frameRate.value / 2;
      const prompt = vscode.l10n.t(
        'How many seconds the blend at the end takes (at {0}).',
        rateText(frameRate),
      );
      const blendSeconds = await askPositive(
        vscode.l10n.t('Blend into a Loop'),
        prompt,
        Math.min(0.5, halfSeconds),
      );
      return blendSeconds === undefined ? undefined : { request: { kind: 'loop', blendSeconds } };
    },
  },
];

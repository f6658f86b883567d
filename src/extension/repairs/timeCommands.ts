import * as vscode from 'vscode';
import { rateText } from '../../core/language/wording';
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
    title: 'Crop to Frames',
    prompt: `The first and last frame to keep, of ${first} to ${last}.`,
    value: selectedFrames(target)
      .map((index) => frameNumberOf(clip, index))
      .join('-'),
    validateInput: (typed) =>
      parse(typed) ? undefined : `Expected a range such as ${first}-${last}, the lower number first.`,
  });
  return text === undefined ? undefined : { request: { kind: 'crop', ...parse(text) } };
}

async function askResample({ facts: { frameRate } }: RepairTarget): Promise<RepairOrder | undefined> {
  const from =
    frameRate.source === 'stated'
      ? frameRate.value
      : await askPositive(
          'Resample',
          `The rate that the clip has now (${rateText(frameRate)}).`,
          frameRate.value,
        );
  if (from === undefined) return undefined;
  const now = rateText({ value: from, source: 'stated' });
  const to = await askPositive('Resample', `The new rate, in place of ${now}. The duration stays.`, from);
  return to === undefined
    ? undefined
    : { request: { kind: 'resample', frameRate: to }, overrides: { frameRate: from } };
}

export const TIME_COMMANDS: readonly RepairCommand[] = [
  {
    id: 'mocap.crop',
    title: 'Crop to Frames…',
    detail: 'Keep a range of frames',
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
    title: 'Resample…',
    detail: 'Another rate, the same duration',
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
    title: 'Set Frame Rate…',
    detail: 'Another rate, the same frames',
    formats: ['bvh', 'amc'],
    fromArgument: (fields) => ({
      request: { kind: 'setRate', frameRate: positiveField(fields, 'frameRate') },
    }),
    async ask({ facts }) {
      const prompt = `The rate to write, in place of ${rateText(facts.frameRate)}. The frames stay.`;
      const frameRate = await askPositive('Set Frame Rate', prompt, facts.frameRate.value);
      return frameRate === undefined ? undefined : { request: { kind: 'setRate', frameRate } };
    },
  },
  {
    id: 'mocap.loop',
    title: 'Blend into a Loop…',
    detail: 'Ease the end into the start',
    formats: ['bvh', 'amc', 'expmap'],
    fromArgument: (fields) => ({
      request: { kind: 'loop', blendSeconds: optional(positiveField, fields, 'blendSeconds') },
    }),
    async ask({ motion, facts: { frameRate } }) {
      const halfSeconds = (motion.model.clip.frameCount - 1) / frameRate.value / 2;
      const prompt = `How many seconds the blend at the end takes (at ${rateText(frameRate)}).`;
      const blendSeconds = await askPositive('Blend into a Loop', prompt, Math.min(0.5, halfSeconds));
      return blendSeconds === undefined ? undefined : { request: { kind: 'loop', blendSeconds } };
    },
  },
];

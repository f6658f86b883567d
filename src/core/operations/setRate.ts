import { t } from '@vscode/l10n';
import * as z from 'zod/mini';
import { withOverrides } from '../model/overrides';
import { rateText } from '../model/wording';
import { ANY_CLIP, defineOperation } from './operation';
import { positiveField } from './parameters';
import { askPositive } from './prompts';

export const setRate = defineOperation({
  id: 'setRate',
  command: 'mocap.setRate',
  title: () => t`Set Frame Rate…`,
  description: () => t`Another rate, the same frames`,
  reference: 'The same frames at another rate, so faster or slower. Events keep their frames.',
  accepts: ANY_CLIP,
  sets: 'frameRate',
  params: z.object({ frameRate: positiveField }),
  flags: [],
  async ask(prompts) {
    const { frameRate } = prompts.facts;
    const prompt = t`The rate to write, in place of ${rateText(frameRate)}. The frames stay.`;
    return { frameRate: await askPositive(prompts, prompt, frameRate.value) };
  },
  apply: (clip, { frameRate }) => ({ clip: withOverrides(clip, { frameRate }) }),
});

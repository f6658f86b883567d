import { t } from '@vscode/l10n';
import * as z from 'zod/mini';
import type { LengthUnit } from '../model/clipBase';
import { LENGTH_UNITS } from '../model/units';
import { ANY_CLIP, defineOperation } from './operation';
import { UNIT, unitField } from './parameters';
import { askChange } from './prompts';
import { scaleClip } from './scale';

export const units = defineOperation({
  id: 'units',
  command: 'mocap.changeUnits',
  title: () => t`Change Units…`,
  description: () => t`Such as centimetres to metres`,
  reference: 'Scales from one unit to another. `from` is the unit that the clip has now.',
  accepts: ANY_CLIP,
  sets: 'unit',
  params: z.object({ to: unitField, from: z.optional(unitField) }),
  flags: [
    {
      usage: '--units <unit>',
      help: `convert lengths to one of ${Object.keys(LENGTH_UNITS).join(', ')}`,
      term: UNIT,
      showsIn: ['positions', 'signals'],
      uses: ['unit'],
    },
  ],
  fromFlags: ({ units: to }: { units?: LengthUnit }) => [to && { to }],
  ask: (prompts) =>
    askChange<LengthUnit>(
      prompts,
      t`unit`,
      prompts.facts.unit,
      Object.values(LENGTH_UNITS),
      ({ name }) => name,
    ),
  apply: (clip, { to, from }, context) => scaleClip(clip, (from ?? context.unit()).metres / to.metres, to),
});

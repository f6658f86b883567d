import { t } from '@vscode/l10n';
import { defineOperation } from './operation';
import { NO_PARAMS } from './parameters';
import { zeroPlates } from './trial/zeroPlates';

export const removeBaseline = defineOperation({
  id: 'removeBaseline',
  title: () => t`Remove the Plates' Baseline`,
  description: () => t`Make empty force plates read zero`,
  reference:
    "Takes each force plate's baseline out of its channels, before a crop loses the samples that give it.",
  accepts: ['markers'],
  params: NO_PARAMS,
  flags: [],
  apply: (trial) => ({ clip: zeroPlates(trial) }),
});

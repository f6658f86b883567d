import { t } from '@vscode/l10n';
import type { MarkerTrial } from '../model/markerTrial';
import { baselineOf, mapPlates } from '../model/plates/signals';
import { defineOperation } from './operation';
import { NO_PARAMS } from './parameters';

/** Takes each plate's baseline out of its channels, before a crop or a resampling loses the samples that give it. */
function zeroPlates(trial: MarkerTrial): MarkerTrial {
  const { analog } = trial;
  const readers = new Map<number, () => Float32Array>();
  const forcePlates = mapPlates(trial, (plate, signals) => {
    const { source, zeroed } = baselineOf(trial, plate, signals);
    plate.channels.forEach((channel, at) => readers.set(channel, () => zeroed(at)));
    return { ...plate, zeroedBy: source };
  });
  const read = (channel: number): Float32Array => readers.get(channel)?.() ?? analog.read(channel);
  return { ...trial, forcePlates, analog: { ...analog, read } };
}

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

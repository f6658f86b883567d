import { t } from '@vscode/l10n';
import { clipJson } from './clipJson';
import type { Exporter } from '../writing/exporter';

export const exportJson: Exporter = ({ clip, placement: { frameRate, unit } }) => ({
  pieces: clipJson({
    ...clip,
    unit: unit.source === 'assumed' ? undefined : { value: unit.value, source: 'stated' },
  }),
  notes:
    frameRate.source === 'assumed' && clip.frameCount > 1
      ? [t`The rate of ${frameRate.value} fps is assumed.`]
      : [],
});

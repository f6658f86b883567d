import { t } from '@vscode/l10n';
import { Refusal } from '../../../../model/refusal';

export function requireIndices(what: string, indices: readonly number[], count: number): void {
  for (const index of indices) {
    if (Number.isInteger(index) && index >= 0 && index < count) continue;
    throw new Refusal('edit', t`There is no ${what} at index ${index}; the file has ${count}.`);
  }
}

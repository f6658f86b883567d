import { t } from '@vscode/l10n';
import type { LanguageSupport } from '../text/language';
import { requireSameSkeleton } from '../text/patch/rewriteJob';
import { expmapFormat } from './expmapFormat';

export const expmapLanguage: LanguageSupport = {
  ...expmapFormat,
  naming: { noun: () => t`joint`, refusal: () => t`Exponential maps hold no names.` },
  headerEdits(job) {
    requireSameSkeleton(job, t`This repair changes the skeleton, and exponential-map text has a fixed one.`);
    return [];
  },
};

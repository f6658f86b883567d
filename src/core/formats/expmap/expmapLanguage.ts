import { t } from '@vscode/l10n';
import type { LanguageSupport } from '../text/language';
import { expmapFormat } from './expmapFormat';

export const expmapLanguage: LanguageSupport = {
  ...expmapFormat,
  naming: { noun: () => t`joint`, refusal: () => t`Exponential maps hold no names.` },
};

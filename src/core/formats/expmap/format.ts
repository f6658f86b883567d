import { t } from '@vscode/l10n';
import type { Format } from '../format';

export const expmap: Format = {
  id: 'expmap',
  get label() {
    return t`Exponential maps`;
  },
  extensions: ['.txt'],
  stores: { motion: true, positions: true, channels: true },
  reading: { kinds: ['skeleton'], encoded: 'text', editor: 'text', hasCommonExtension: true },
  writing: {
    get purpose() {
      return t`for motion-prediction code`;
    },
    needs: {
      get phrase() {
        return t`motion on the exponential-map skeleton`;
      },
      isMetBy: ({ stores }) => Boolean(stores.motion && stores.channels),
    },
    isSelective: true,
  },
  language: {
    aliases: ['Exponential Maps', 'Human3.6M'],
    grammar: 'syntaxes/expmap.tmLanguage.json',
    configuration: 'syntaxes/expmap.language.json',
    settings: { 'editor.wordBasedSuggestions': 'off' },
    load: async () => (await import('./expmapLanguage')).expmapLanguage,
  },
  load: async () => (await import('./codec')).expmapCodec,
};

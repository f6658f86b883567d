import { t } from '@vscode/l10n';
import { type Format, NEEDS_BONES } from '../format';

export const bvh: Format = {
  id: 'bvh',
  label: 'BVH',
  extensions: ['.bvh'],
  stores: {
    motion: true,
    positions: true,
    channels: true,
    skeleton: true,
    names: true,
    rate: true,
    frameCount: true,
  },
  reading: { kinds: ['skeleton'], encoded: 'text', editor: 'text' },
  writing: {
    get purpose() {
      return t`skeleton and motion`;
    },
    needs: NEEDS_BONES,
  },
  language: {
    aliases: ['BVH'],
    grammar: 'syntaxes/bvh.tmLanguage.json',
    configuration: 'syntaxes/bvh.language.json',
    settings: {
      // The outline would pin the first row of a range of frames, and the indentation a column of braces.
      'editor.stickyScroll.defaultModel': 'foldingProviderModel',
      'editor.wordBasedSuggestions': 'off',
      'editor.acceptSuggestionOnEnter': 'smart',
    },
    load: async () => (await import('./bvhLanguage')).bvhLanguage,
  },
  load: async () => (await import('./codec')).bvhCodec,
};

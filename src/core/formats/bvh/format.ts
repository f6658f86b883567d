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
      'editor.stickyScroll.defaultModel': 'indentationModel',
      'editor.wordBasedSuggestions': 'off',
      'editor.acceptSuggestionOnEnter': 'smart',
    },
    load: async () => (await import('./bvhLanguage')).bvhLanguage,
  },
  load: async () => (await import('./codec')).bvhCodec,
};

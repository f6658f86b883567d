import { t } from '@vscode/l10n';
import type { Format } from '../format';
import { findSkeleton } from './findSkeleton';

const SUGGESTIONS = { 'editor.wordBasedSuggestions': 'off', 'editor.acceptSuggestionOnEnter': 'smart' };

export const asf: Format = {
  id: 'asf',
  label: 'ASF',
  extensions: ['.asf'],
  stores: { positions: true, channels: true, skeleton: true, names: true },
  reading: { kinds: ['skeleton'], encoded: 'text', editor: 'text' },
  language: {
    aliases: ['Acclaim Skeleton', 'ASF'],
    grammar: 'syntaxes/asf.tmLanguage.json',
    configuration: 'syntaxes/asf.language.json',
    settings: SUGGESTIONS,
    load: async () => (await import('./acclaimLanguages')).asfLanguage,
  },
  load: async () => (await import('./codec')).asfCodec,
};

export const amc: Format = {
  id: 'amc',
  label: 'AMC',
  extensions: ['.amc'],
  stores: { motion: true, positions: true, channels: true, names: true, rate: true, frameNumbers: true },
  sidecar: { format: asf, find: findSkeleton },
  reading: { kinds: ['skeleton'], encoded: 'text', editor: 'text' },
  writing: {
    get purpose() {
      return t`motion for the same ASF`;
    },
    needs: {
      get phrase() {
        return t`an AMC input`;
      },
      isMetBy: (input) => input === amc,
    },
    options: ['encoding'],
  },
  language: {
    aliases: ['Acclaim Motion', 'AMC'],
    grammar: 'syntaxes/amc.tmLanguage.json',
    configuration: 'syntaxes/amc.language.json',
    settings: { 'editor.stickyScroll.enabled': false, ...SUGGESTIONS },
    load: async () => (await import('./acclaimLanguages')).amcLanguage,
  },
  load: async () => (await import('./codec')).amcCodec,
};

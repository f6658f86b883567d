import { t } from '@vscode/l10n';
import type { Format } from '../format';

export const trc: Format = {
  id: 'trc',
  get label() {
    return t`OpenSim markers`;
  },
  extensions: ['.trc'],
  stores: { motion: true, positions: true, names: true, rate: true, unit: true, up: true, frameCount: true },
  reading: { kinds: ['markers'], encoded: 'text', editor: 'text' },
  writing: {
    get purpose() {
      return t`for scaling and inverse kinematics`;
    },
    isSelective: true,
    units: ['mm', 'cm', 'm'],
    isYUp: true,
  },
  language: {
    aliases: ['TRC', 'OpenSim Markers'],
    // Debuggers and databases name their traces `.trc` too.
    firstLine: '^\\W*PathFileType\\b',
    grammar: 'syntaxes/trc.tmLanguage.json',
    configuration: 'syntaxes/trc.language.json',
    // A tab parts two cells, so the Tab key must not type spaces, nor an empty cell be trimmed as indentation.
    settings: {
      'editor.wordBasedSuggestions': 'off',
      'editor.insertSpaces': false,
      'editor.detectIndentation': false,
      'editor.trimAutoWhitespace': false,
    },
    load: async () => (await import('./trcLanguage')).trcLanguage,
  },
  load: async () => (await import('./codec')).trcCodec,
};

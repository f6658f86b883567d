import { t } from '@vscode/l10n';
import type { Fold, LanguageSupport, NameRules } from '../text/language';
import type { Lines } from '../text/textModel';
import { modelFormat } from './modelReader';
import { tableFormat } from './tableReader';

const NAMING: NameRules = {
  noun: () => t`joint`,
  refusal: () => t`Muscles, markers and setup files use these names too, so rename them in OpenSim.`,
};

/** OpenSim writes each tag that has children on a line of its own. */
function elementFolds(lines: Lines): Fold[] {
  const open: number[] = [];
  const folds: Fold[] = [];
  for (let line = 0; line < lines.lineCount; line++) {
    const [, slash, rest] = /^<(\/?)(\w[^<>]*)>$/.exec(lines.lineAt(line).trim()) ?? [];
    if (slash) folds.push({ firstLine: open.pop() ?? line, lastLine: line - 1 });
    else if (rest && !rest.endsWith('/')) open.push(line);
  }
  return folds;
}

export const modelLanguage: LanguageSupport = { ...modelFormat, blocks: elementFolds, naming: NAMING };

export function tableLanguage(id: 'mot' | 'sto'): LanguageSupport {
  return { ...tableFormat(id), naming: NAMING };
}

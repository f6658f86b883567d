import type { Fold, LanguageSupport } from '../formats/text/language';
import { headerLineCountOf, type Lines, type ParsedText } from '../formats/text/textModel';

/** The default of `editor.foldingMaximumRegions`. Past its limit VS Code drops folds and shows a warning. */
const DEFAULT_MAX_FOLDS = 5000;

const CLOSING_LINE = /^\s*(?:\}|:?end)\s*(?:#.*)?$/i;

/** In text order. */
export function foldsOf(
  language: LanguageSupport,
  model: ParsedText,
  lines: Lines,
  maxFolds = DEFAULT_MAX_FOLDS,
): Fold[] {
  const { joints, sections: named = [] } = model.sourceMap;
  const headerLineCount = headerLineCountOf(model, lines);
  const blocks = [
    ...[...named, ...joints].map(({ range }) => ({ firstLine: range.start.line, lastLine: range.end.line })),
    ...(language.blocks?.(lines, headerLineCount) ?? []),
  ].map((fold) => withClosingLineInView(fold, lines));
  // VS Code keeps one fold for a line, and a line can open both a joint and a section.
  const byFirstLine = new Map(
    [...blocks, ...sections(language.sectionOpening, lines, headerLineCount)]
      .filter((fold) => sizeOf(fold) > 0)
      .map((fold) => [fold.firstLine, fold]),
  );
  const header = [...byFirstLine.values()].sort((a, b) => sizeOf(b) - sizeOf(a)).slice(0, maxFolds);
  const frames = language.frameOpening ? frameFolds(model, maxFolds - header.length) : [];
  return [...header, ...frames].sort((a, b) => a.firstLine - b.firstLine);
}

function sizeOf({ firstLine, lastLine }: Fold): number {
  return lastLine - firstLine;
}

function withClosingLineInView({ firstLine, lastLine }: Fold, lines: Lines): Fold {
  return { firstLine, lastLine: CLOSING_LINE.test(lines.lineAt(lastLine)) ? lastLine - 1 : lastLine };
}

function sections(opening: RegExp | undefined, lines: Lines, headerLineCount: number): Fold[] {
  if (!opening) return [];
  const starts: number[] = [];
  for (let line = 0; line < headerLineCount; line++) if (opening.test(lines.lineAt(line))) starts.push(line);
  return starts.map((firstLine, index) => {
    let lastLine = (starts.at(index + 1) ?? lines.lineCount) - 1;
    while (lines.lineAt(lastLine).trim() === '') lastLine--;
    return { firstLine, lastLine };
  });
}

/** One for each frame, or for each 10, 100… frames where that would be too many. */
function frameFolds({ clip: { frameCount }, sourceMap }: ParsedText, maxFolds: number): Fold[] {
  if (maxFolds < 1) return [];
  let span = 1;
  while (frameCount / span > maxFolds) span *= 10;
  return Array.from({ length: Math.ceil(frameCount / span) }, (_, index) => ({
    firstLine: sourceMap.frameLines(index * span)[0],
    lastLine: sourceMap.frameLines(Math.min(frameCount, (index + 1) * span) - 1)[1],
  })).filter((fold) => sizeOf(fold) > 0);
}

import { t } from '@vscode/l10n';
import type { Fact } from '../../model/clipBase';
import { EMPTY_SKELETON } from '../../model/skeleton';
import { hasValues, splitCells } from '../text/cells';
import { createTextReader } from '../text/createTextReader';
import type { Findings } from '../text/findings';
import type { ClipFields, HeaderReader, MotionLayout } from '../text/grammar';
import type { ReadOptions, TextFormat } from '../text/textModel';
import { type Span, trimmedWord, type Word } from '../text/words';
import { createAmcMap } from './amcMap';
import { AmcScanner, createNumberScanner, NO_NUMBER } from './amcScanner';
import { adaptSkeleton, type AmcKeywords, classifyLine } from './amcSkeleton';
import { BoneNames } from './boneNames';
import { checkNumbering, frameNumbersOf, risesByOne } from './frameNumbers';

/** Most of the CMU database. */
export const ASSUMED_RATE: Fact<number> = { value: 120, source: 'assumed' };

/** HDM05 names end with the rate, as in `HDM_dg_06-03_03_120.amc`. */
function rateFromName(fileName = ''): Fact<number> {
  const rate = /^HDM_.*_([1-9]\d{1,2})\.amc$/i.exec(fileName)?.[1];
  return rate ? { value: Number(rate), source: 'assumed' } : ASSUMED_RATE;
}

class AmcHeaderReader implements HeaderReader {
  private readonly keywords: AmcKeywords = { isFullySpecified: false, forcesThreeDofs: false };
  private readonly names: BoneNames;
  private frameRate: Fact<number>;
  /** The first text in the file, where problems with the whole of it are shown. */
  private top: { line: number; span: Span } | undefined;

  constructor(private readonly options: ReadOptions) {
    this.names = new BoneNames(options.skeletonClip?.skeleton.joints.map(({ name }) => name) ?? []);
    this.frameRate = rateFromName(options.fileName);
  }

  readLine(text: string, line: number): 'more' | 'past' {
    if (text.trim() !== '') this.top ??= { line, span: trimmedWord(text) };
    const found = classifyLine(text, this.names);
    if (found.kind === 'keyword') this.readKeyword(found.words, text);
    // Other text up here is a title.
    if (found.kind === 'frame') return Number.isNaN(found.number) ? 'more' : 'past';
    const isBone = found.kind === 'bone' && found.jointIndex >= 0;
    return isBone && hasValues(splitCells(text, found.name.end, 0).slice(0, 1)) ? 'past' : 'more';
  }

  finish(headerFindings: Findings): MotionLayout {
    const { frameRate, options } = this;
    const amc = adaptSkeleton(options.skeletonClip?.skeleton ?? EMPTY_SKELETON, this.keywords);
    const { skeleton } = amc;
    const hasSkeleton = skeleton.joints.length > 0;
    const { line, span } = this.top ?? { line: 0, span: { start: 0, end: 0 } };
    if (!hasSkeleton) {
      const message = t`Found ${options.skeletonClip ? t`no bones in the skeleton` : t`no skeleton`} for this motion; expected an ASF beside it. Choose one with "Mocap: Choose Skeleton…", or with --skeleton on the command line.`;
      headerFindings.add('no-skeleton', line, span, message);
    }
    return {
      skeleton,
      createScanner: (table, findings) =>
        hasSkeleton ? new AmcScanner(amc, table, findings) : createNumberScanner(amc, table),
      isAnchor: (table, frameIndex) => table.tag(frameIndex) !== NO_NUMBER,
      createSourceMap: (table) => createAmcMap(amc, table),
      conclude(table, findings): ClipFields {
        const frameNumbers = frameNumbersOf(table);
        const isRegular = risesByOne(frameNumbers);
        if (hasSkeleton && !isRegular) checkNumbering(frameNumbers, table, findings);
        if (hasSkeleton && table.count === 0) {
          findings.add(
            'no-motion',
            line,
            span,
            t`Found no frames; expected a frame number followed by bones.`,
          );
        }
        const firstFrame = frameNumbers.at(0) ?? 1;
        return {
          format: 'amc',
          skeleton,
          frameCount: table.count,
          frameRate,
          firstFrame,
          frameNumbers: isRegular ? undefined : frameNumbers,
          unit: options.skeletonClip?.unit,
        };
      },
    };
  }

  private readKeyword([head]: readonly Word[], text: string): void {
    const keyword = head.text.toUpperCase();
    if (keyword === ':FULLY-SPECIFIED') this.keywords.isFullySpecified = true;
    if (keyword === ':FORCE-ALL-JOINTS-BE-3DOF') this.keywords.forcesThreeDofs = true;
    if (keyword === ':DEGREES') this.keywords.angleUnit = 'degrees';
    if (keyword === ':RADIANS') this.keywords.angleUnit = 'radians';
    const rate =
      keyword === ':SAMPLES-PER-SECOND' ? (splitCells(text, head.end, 1).at(0)?.value ?? NaN) : NaN;
    if (rate > 0) this.frameRate = { value: rate, source: 'stated' };
  }
}

export const amcFormat: TextFormat = {
  createReader: (options = {}) => createTextReader(new AmcHeaderReader(options), options),
};

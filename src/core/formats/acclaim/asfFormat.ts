import { createTextReader } from '../text/createTextReader';
import { Findings } from '../text/findings';
import type { HeaderReader, MotionLayout } from '../text/grammar';
import { createRowMap } from '../text/rows';
import type { TextFormat } from '../text/textModel';
import { ASSUMED_RATE } from './amcHeader';
import { AsfSections } from './asfSections';
import { buildAsfSkeleton } from './asfSkeleton';

/** An ASF is all header: a clip with a skeleton and no frames. */
function createAsfHeaderReader(): HeaderReader {
  const early = new Findings();
  const sections = new AsfSections(early);
  return {
    readLine(text, line): 'more' {
      sections.readLine(text, line);
      return 'more';
    },
    finish(findings): MotionLayout {
      sections.finish();
      for (const finding of early.all) findings.all.push(finding);
      const { skeleton, sources, unit } = buildAsfSkeleton(sections, findings);
      return {
        skeleton,
        createScanner: () => ({ scanLine(): void {}, finish(): void {} }),
        isAnchor: () => true,
        conclude: () => ({
          format: 'asf',
          skeleton,
          frameCount: 0,
          frameRate: ASSUMED_RATE,
          firstFrame: 1,
          unit,
        }),
        createSourceMap: (table, clip) => createRowMap(sources, new Int32Array(0), table, clip),
      };
    },
  };
}

export const asfFormat: TextFormat = {
  id: 'asf',
  extension: '.asf',
  needsSkeleton: false,
  createReader: (options) => createTextReader(createAsfHeaderReader(), options),
};

import { t } from '@vscode/l10n';
import type { SkeletonClip } from '../../model/clip';
import { EMPTY_SKELETON } from '../../model/skeleton';
import { LENGTH_UNITS } from '../../model/units';
import { Findings } from '../text/findings';
import { groupFindings } from '../text/groupFindings';
import { LimitGuard } from '../text/limits';
import {
  type JointSource,
  locateInHeader,
  type ParsedText,
  rangeInHeader,
  type TextFormat,
  type TextReader,
} from '../text/textModel';
import { type Model, readModel } from './model';
import { skeletonOf } from './modelSkeleton';
import { XmlReader } from './modelXml';

/** OpenSim works in metres, with Y up. */
export const OPENSIM_SPACE = {
  unit: { value: LENGTH_UNITS.m, source: 'stated' },
  up: { value: { axis: 1, sign: 1 }, source: 'stated' },
} as const;

export const ASSUMED_RATE = { value: 60, source: 'assumed' } as const;

/** The clip of an .osim. A table is posed by its `model`. */
export interface ModelClip extends SkeletonClip {
  readonly model?: Model;
}

/** Reads an .osim in chunks, and never throws on content. */
class OsimReader implements TextReader<ParsedText> {
  private readonly xml = new XmlReader();
  private readonly findings = new Findings();
  private readonly guard = new LimitGuard((message) =>
    this.findings.addAtStart('limit-exceeded', message, this.xml.position().line),
  );

  push(chunk: string): void {
    this.guard.run(() => this.xml.push(chunk));
  }

  peek(): undefined {
    return undefined;
  }

  finish(): ParsedText & { readonly clip: ModelClip } {
    const { xml, findings } = this;
    xml.finish();
    // What is lost could be a coupling, so no body of a damaged model is shown.
    const read = xml.fault ? undefined : this.guard.run(() => readModel(xml.root, findings));
    if (xml.fault && !this.guard.hasStopped) {
      findings.addAt('unbalanced-block', xml.fault.range, xml.fault.message);
    } else if (read?.model.bodies.length === 0) {
      const message = t`Found no body that can be placed; expected an OpenSim model with bodies and joints.`;
      findings.addAtStart('no-joints', message);
    }
    const joints = (read?.sources ?? []).map(({ tagRange, end }): JointSource => ({
      range: { start: tagRange.start, end },
      nameRange: tagRange,
      channelRanges: [],
      mentions: [],
    }));
    return {
      clip: {
        ...OPENSIM_SPACE,
        kind: 'skeleton',
        format: 'osim',
        frameCount: 0,
        firstFrame: 1,
        frameRate: ASSUMED_RATE,
        skeleton: read ? skeletonOf(read.model) : EMPTY_SKELETON,
        values: new Float32Array(0),
        model: read?.model,
      },
      problems: groupFindings(findings.all, { frameIndexAt: () => -1, frameNumber: () => 0 }),
      sourceMap: {
        joints,
        locate: (_, position) => locateInHeader(joints, position),
        rangeOf: (_, place) => rangeInHeader(joints, place),
        valuesOf: () => [],
        frameIndexAt: () => -1,
        frameLines: () => [0, 0],
      },
    };
  }
}

export const modelFormat: TextFormat<ParsedText> = { createReader: () => new OsimReader() };

import { t } from '@vscode/l10n';
import type { SkeletonClip } from '../../model/clip';
import { EMPTY_SKELETON, type Joint, type Skeleton, type Vec3 } from '../../model/skeleton';
import { lineRange } from '../../model/textRange';
import { LENGTH_UNITS } from '../../model/units';
import { splitCells } from '../text/cells';
import { createTextReader } from '../text/createTextReader';
import { Findings } from '../text/findings';
import type { HeaderReader, MotionLayout } from '../text/grammar';
import { quoted } from '../text/phrases';
import { createRowMap } from '../text/rows';
import type { JointSource, TextFormat } from '../text/textModel';
import { readVector } from '../text/vector';
import { rangeOfSpan } from '../text/words';
import { ASSUMED_RATE } from './amcHeader';
import {
  DOFS,
  type Dofs,
  fixedRotation,
  readAxisOrder,
  readBoneAxes,
  readBoneTip,
  readDofs,
} from './asfBone';
import { buildBoneTree, type DefinedBone } from './asfHierarchy';
import { AsfSections, type FieldGroup } from './asfSections';

interface AsfSkeleton {
  readonly skeleton: Skeleton;
  readonly sources: readonly JointSource[];
  readonly unit?: SkeletonClip['unit'];
}

type Bone = DefinedBone & Dofs & Pick<Joint, 'before' | 'after' | 'tips'> & { readonly group?: FieldGroup };

const CMU_LENGTH_FACTOR = 0.45;
const ORIGIN: Vec3 = [0, 0, 0];

/** Outside the CMU and HDM05 databases, `length` says nothing reliable about the unit. */
function readUnits(
  group: FieldGroup | undefined,
  findings: Findings,
): Pick<Skeleton, 'angleUnit'> & Pick<AsfSkeleton, 'unit'> {
  const [, length] = ['mass', 'length'].map((keyword) => {
    const field = group?.fields.get(keyword);
    const value = splitCells(field?.rest.text ?? '', 0, 1).at(0)?.value ?? NaN;
    if (field && Number.isNaN(value)) {
      const message = t`Found ${quoted(field.rest.text)} for the ${keyword} unit; expected a number, such as 1.0.`;
      findings.add('bad-unit', field.line, field.rest, message, 'not a number');
    }
    return value;
  });
  const angle = group?.fields.get('angle');
  if (angle && !/^(?:deg|rad)/i.test(angle.rest.text)) {
    findings.add(
      'bad-unit',
      angle.line,
      angle.rest,
      t`Found ${quoted(angle.rest.text)} for the angle unit; expected deg or rad.`,
    );
  }
  return {
    angleUnit: /^rad/i.test(angle?.rest.text ?? '') ? 'radians' : 'degrees',
    unit: length === CMU_LENGTH_FACTOR ? { value: LENGTH_UNITS.cmu, source: 'stated' } : undefined,
  };
}

function vectorField(group: FieldGroup | undefined, keyword: string, findings: Findings): Vec3 {
  const field = group?.fields.get(keyword);
  return field ? readVector(field.head, field.rest, field.line, findings) : ORIGIN;
}

/** Tutorials also list the root in :bonedata; `asBone` is that entry. */
function readRoot(
  section: FieldGroup | undefined,
  asBone: FieldGroup | undefined,
  angleUnit: Skeleton['angleUnit'],
  findings: Findings,
): Bone {
  const group = section ?? asBone;
  const order = section?.fields.get('order') ?? asBone?.fields.get('dof');
  const dofs = order ? readDofs(order, [], findings) : { channels: DOFS.slice(0, 6), channelRanges: [] };
  const axis = section?.fields.get('axis');
  const axisOrder = readAxisOrder(axis?.rest, axis?.line ?? 0, findings);
  const before = fixedRotation(vectorField(section, 'orientation', findings), axisOrder, angleUnit);
  const { line = 0, head = { start: 0, end: 0 } } = group?.opening ?? {};
  return { name: { ...head, text: 'root' }, line, group, before, tips: [], ...dofs };
}

function readBone(group: FieldGroup, angleUnit: Skeleton['angleUnit'], findings: Findings): Bone {
  const { opening, fields, limits } = group;
  const { line, rest: name } = fields.get('name') ?? { ...opening, rest: { ...opening.head, text: '' } };
  if (name.text === '')
    findings.add(
      'missing-name',
      opening.line,
      opening.head,
      t`Found no name in this bone; expected one.`,
      `${line}`,
    );
  findings.checkDecoded(line, name);
  const before = readBoneAxes(group, angleUnit, findings);
  const after = before && ([-before[0], -before[1], -before[2], before[3]] as const);
  return {
    name,
    line,
    group,
    before,
    after,
    tips: [readBoneTip(group, findings)],
    ...readDofs(fields.get('dof'), limits, findings),
  };
}

function checkUnique(groups: readonly FieldGroup[], keyword: 'name' | 'id', findings: Findings): void {
  const firstLines = new Map<string, number>();
  for (const { fields } of groups) {
    const field = fields.get(keyword);
    if (!field || field.rest.text === '') continue;
    const { line, rest } = field;
    const first = firstLines.get(rest.text);
    if (first === undefined) firstLines.set(rest.text, line);
    else
      findings.add(
        `duplicate-${keyword}`,
        line,
        rest,
        t`The ${keyword} ${quoted(rest.text)} is already used on line ${first + 1}; expected each bone to have its own.`,
      );
  }
}

function buildAsfSkeleton(sections: AsfSections, findings: Findings): AsfSkeleton {
  if (!sections.root && sections.bones.length === 0) {
    findings.addAtStart('no-joints', t`Found no bones; expected :root and :bonedata sections.`);
    return { skeleton: EMPTY_SKELETON, sources: [] };
  }
  const { angleUnit, unit } = readUnits(sections.units, findings);
  const rootAsBone = sections.bones.find(
    ({ fields }) => fields.get('name')?.rest.text.toLowerCase() === 'root',
  );
  const bones = [
    readRoot(sections.root, rootAsBone, angleUnit, findings),
    ...sections.bones
      .filter((group) => group !== rootAsBone)
      .map((group) => readBone(group, angleUnit, findings)),
  ];
  checkUnique(sections.bones, 'name', findings);
  checkUnique(sections.bones, 'id', findings);
  const { parents, order, mentions } = buildBoneTree(bones, sections.hierarchy, findings);

  const jointIndices = new Map(order.map((bone, index) => [bone, index]));
  const position = vectorField(sections.root, 'position', findings);
  let columnCount = 0;
  const joints = order.map((bone): Joint => {
    const { name, before, after, tips, channels } = bones[bone];
    const firstColumn = columnCount;
    columnCount += channels.length;
    const shared = { name: name.text, before, after, tips, channels, firstColumn };
    if (bone === 0) return { ...shared, parent: -1, offset: position, translation: 'add' };
    const offset = bones[parents[bone]].tips.at(0) ?? ORIGIN;
    return { ...shared, parent: jointIndices.get(parents[bone]) ?? 0, offset, translation: 'addAlongAxes' };
  });
  const sources = order.map((bone): JointSource => {
    const { group, name, line, channelRanges } = bones[bone];
    const range = group
      ? { start: rangeOfSpan(group.opening.line, group.opening.head).start, end: group.end }
      : lineRange(0, 0, 0);
    return { range, nameRange: rangeOfSpan(line, name), channelRanges, mentions: mentions[bone] };
  });
  return {
    skeleton: { joints, columnCount, eulerConvention: 'extrinsic', angleUnit, namedPoint: 'tip' },
    sources,
    unit,
  };
}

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
  createReader: (options) => createTextReader(createAsfHeaderReader(), options),
};

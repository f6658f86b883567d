// What an .osim says about where its bodies are: a tree of joints, their coordinates, and the couplings among those.
import { t } from '@vscode/l10n';
import { groupBy } from '../../model/groupBy';
import type { Vec3 } from '../../model/skeleton';
import type { Findings } from '../text/findings';
import { LimitExceeded, TEXT_LIMITS } from '../text/limits';
import { nameList, quoted } from '../text/phrases';
import { type ModelFunction, numbersOf, readFunction, Unsupported } from './functions';
import {
  axesOf,
  coordinatesOf,
  Frames,
  isJoint,
  type JointAxes,
  type JointEnd,
  type Offset,
  vectorOf,
} from './joints';
import { childOf, descendantsOf, textOf, wordsOf, type XmlElement } from './modelXml';

export interface Coordinate {
  readonly name: string;
  readonly jointName: string;
  /** In radians or metres. */
  readonly defaultValue: number;
  /** Unknown where its joint is unsupported. */
  motion?: 'rotation' | 'translation';
  /** The index of the body that it moves, unless that is left out. */
  body?: number;
}

/** A body with the joint that carries it. */
export interface Body extends JointAxes {
  readonly name: string;
  /** An index below its own, or -1 for the ground. */
  readonly parent: number;
  readonly inParent: Offset;
  readonly inBody: Offset;
  /** The joint is written from this body to its parent, so its motion is inverted. */
  readonly isReversed: boolean;
  readonly massCentre: Vec3;
}

interface Coupling {
  readonly dependent: number;
  readonly value: ModelFunction;
}

export interface Model {
  readonly bodies: readonly Body[];
  readonly coordinates: readonly Coordinate[];
  /** Each comes after those that it depends on. */
  readonly couplings: readonly Coupling[];
  /** Of its muscles, markers and all else, which a table may have columns for. */
  readonly otherNames: readonly string[];
  /** Why bodies are missing, as sentences for the user. */
  readonly omissions: readonly string[];
}

interface Link {
  readonly element: XmlElement;
  readonly coordinates: readonly number[];
  readonly ends: readonly [JointEnd, JointEnd];
  readonly axes: JointAxes;
}

/** Runs a reader, and gives the reason if it throws `Unsupported`. */
function attempt<Result>(read: () => Result): Result | Unsupported {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unsupported) return error;
    throw error;
  }
}

class ModelReader {
  private readonly elements: readonly XmlElement[];
  private readonly coordinates: Coordinate[] = [];
  private readonly omissions: string[] = [];
  private readonly bodies: Body[] = [];
  /** For each of `bodies`. */
  readonly sources: XmlElement[] = [];

  constructor(
    root: XmlElement,
    private readonly findings: Findings,
  ) {
    this.elements = descendantsOf(root);
  }

  /** Throws `LimitExceeded`. */
  read(): Model {
    const { elements, bodies, coordinates, omissions } = this;
    const joints = elements.filter(isJoint);
    if (joints.length > TEXT_LIMITS.joints) throw new LimitExceeded(TEXT_LIMITS.joints, t`joints`);
    const frames = new Frames(elements);
    const links = joints.flatMap((joint) => this.readLink(joint, frames) ?? []);
    const { couplings, unknown } = this.readConstraints();
    this.buildTree(
      links.filter(({ element, coordinates: own }) => {
        const lost = own.find((index) => unknown.has(index));
        if (lost !== undefined)
          this.omit(element, t`the coupling of ${quoted(coordinates[lost].name)} cannot be applied`);
        return lost === undefined;
      }),
    );
    const placed = new Set(this.sources);
    const lost = elements.filter(
      (each) => each.tag === 'Body' && each.name !== 'ground' && !placed.has(each),
    );
    if (lost.length > 0) {
      const names = nameList(lost.map(({ name = '' }) => quoted(name)));
      omissions.push(t`Left out, as no supported joints lead there from the ground: ${names}.`);
      if (omissions.length === 1) this.findings.addAt('unsupported-joint', lost[0].tagRange, omissions[0]);
    }
    const otherNames = [
      ...new Set(elements.flatMap(({ name, tag }) => (name && tag !== 'Coordinate' ? name : []))),
    ];
    return { bodies, coordinates, couplings, otherNames, omissions };
  }

  private omit(joint: XmlElement, reason: string): void {
    const message = t`The joint ${quoted(joint.name ?? '')} cannot be posed: ${reason}.`;
    this.omissions.push(message);
    this.findings.addAt(
      'unsupported-joint',
      joint.tagRange,
      t`${message} The bodies that it carries are left out.`,
    );
  }

  private readLink(element: XmlElement, frames: Frames): Link | undefined {
    const own = new Map<string, number>();
    let fault: Unsupported | undefined;
    for (const { name, element: listed } of coordinatesOf(element)) {
      const values = attempt(() => numbersOf(listed, 'default_value'));
      if (values instanceof Unsupported) fault = values;
      const defaultValue = values instanceof Unsupported ? 0 : (values.at(0) ?? 0);
      own.set(name, this.coordinates.push({ name, jointName: element.name ?? '', defaultValue }) - 1);
    }
    const link =
      fault ??
      attempt(() => ({
        element,
        coordinates: [...own.values()],
        axes: axesOf(element, own),
        ends: frames.endsOf(element),
      }));
    if (link instanceof Unsupported) return void this.omit(element, link.message);
    // Rotations come last, as a knee's angle also drives translations.
    for (const motion of ['translation', 'rotation'] as const)
      for (const index of link.axes[`${motion}s`].flatMap(({ amount }) => amount.inputs))
        this.coordinates[index].motion = motion;
    return link;
  }

  /** `unknown` has the coordinates whose coupling cannot be applied. */
  private readConstraints(): { couplings: Coupling[]; unknown: Set<number> } {
    const indices = new Map(this.coordinates.map(({ name }, index) => [name, index]));
    const pending = new Map<number, Coupling>();
    const unknown = new Set<number>();
    for (const element of this.elements.filter(({ tag }) => /^[A-Z]\w*Constraint$/.test(tag))) {
      if (textOf(element, 'isDisabled') === 'true' || textOf(element, 'isEnforced') === 'false') continue;
      const dependent = indices.get(textOf(element, 'dependent_coordinate_name'));
      const value = attempt(() => readCoupling(element, indices));
      if (!(value instanceof Unsupported)) {
        if (dependent !== undefined) pending.set(dependent, { dependent, value });
        continue;
      }
      if (dependent !== undefined) unknown.add(dependent);
      const message = t`The constraint ${quoted(element.name ?? '')} is not applied: ${value.message}.`;
      this.findings.addAt('unsupported-constraint', element.tagRange, message);
    }
    const couplings: Coupling[] = [];
    const isKnown = (input: number): boolean => !pending.has(input) && !unknown.has(input);
    for (let count = -1; count < couplings.length;) {
      count = couplings.length;
      for (const coupling of pending.values())
        if (coupling.value.inputs.every(isKnown) && pending.delete(coupling.dependent))
          couplings.push(coupling);
    }
    return { couplings, unknown: new Set([...unknown, ...pending.keys()]) };
  }

  /** Depth first from the ground. A joint to a body that is placed already closes a loop, and moves nothing. */
  private buildTree(links: readonly Link[]): void {
    const edges = [false, true].flatMap((isReversed) =>
      links.map((link) => ({ link, isReversed, from: link.ends[+isReversed], to: link.ends[+!isReversed] })),
    );
    const edgesFrom = groupBy(edges, ({ from }) => from.body);
    const indices = new Map<XmlElement | undefined, number>([[undefined, -1]]);
    const pending = edgesFrom.get(undefined)?.toReversed() ?? [];
    for (let edge = pending.pop(); edge; edge = pending.pop()) {
      const { link, isReversed, from, to } = edge;
      if (!to.body || indices.has(to.body)) continue;
      const index = this.sources.push(to.body) - 1;
      indices.set(to.body, index);
      for (const coordinate of link.coordinates) this.coordinates[coordinate].body = index;
      const massCentre = attempt(() => vectorOf(to.body, 'mass_center'));
      this.bodies.push({
        ...link.axes,
        name: to.body.name ?? '',
        parent: indices.get(from.body) ?? -1,
        inParent: from.offset,
        inBody: to.offset,
        isReversed,
        massCentre: massCentre instanceof Unsupported ? [0, 0, 0] : massCentre,
      });
      pending.push(...(edgesFrom.get(to.body)?.toReversed() ?? []));
    }
  }
}

function readCoupling(constraint: XmlElement, indices: ReadonlyMap<string, number>): ModelFunction {
  const { tag } = constraint;
  if (tag !== 'CoordinateCouplerConstraint') throw new Unsupported(t`it is a ${tag}, which is unsupported`);
  const held = childOf(constraint, 'coupled_coordinates_function')?.children[0];
  const inputs = wordsOf(constraint, 'independent_coordinate_names').map((name) => indices.get(name) ?? -1);
  if (!held || inputs.includes(-1))
    throw new Unsupported(t`it lacks its function, or one of its coordinates`);
  return readFunction(held, inputs, numbersOf(constraint, 'scale_factor').at(0));
}

/** The model, and the element of each of its bodies. Throws `LimitExceeded`. */
export function readModel(root: XmlElement, findings: Findings): { model: Model; sources: XmlElement[] } {
  const reader = new ModelReader(root, findings);
  return { model: reader.read(), sources: reader.sources };
}

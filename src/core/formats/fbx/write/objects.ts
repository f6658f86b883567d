// The objects of a file, their properties, and the connections between them.
import { groupBy } from '../../../model/groupBy';
import { double, type EncodedRecord, fields, record, type Value } from './encode';

/** The id of the scene itself. */
export const SCENE = 0n;

/** In the file an object's name and class are one string. Some classes are spelt unlike their records. */
const CLASSES: Readonly<Record<string, string>> = {
  AnimationStack: 'AnimStack',
  AnimationLayer: 'AnimLayer',
  AnimationCurveNode: 'AnimCurveNode',
  AnimationCurve: 'AnimCurve',
};

const property = (
  name: string,
  type: string,
  label: string,
  flags: string,
  values: readonly Value[],
): EncodedRecord => record('P', [name, type, label, flags, ...values]);

/** An entry of `Properties70`, by its type. */
export const P = {
  integer: (name: string, value: number) => property(name, 'int', 'Integer', '', [value]),
  choice: (name: string, value: number) => property(name, 'enum', '', '', [value]),
  flag: (name: string, value: boolean) => property(name, 'bool', '', '', [Number(value)]),
  double: (name: string, value: number) => property(name, 'double', 'Number', '', [double(value)]),
  time: (name: string, ticks: bigint) => property(name, 'KTime', 'Time', '', [ticks]),
  text: (name: string, value: string) => property(name, 'KString', '', '', [value]),
  /** These three can be animated. */
  number: (name: string, value: number) => property(name, 'Number', '', 'A', [double(value)]),
  color: (name: string, rgb: readonly number[]) => property(name, 'Color', '', 'A', rgb.map(double)),
  transform: (name: string, xyz: readonly number[]) => property(name, name, '', 'A', xyz.map(double)),
};

export const properties = (...entries: EncodedRecord[]): EncodedRecord => record('Properties70', [], entries);

export class FbxObjects {
  private readonly objects: EncodedRecord[] = [];
  private readonly connections: EncodedRecord[] = [];

  /** Returns its id. */
  add(kind: string, name: string, subtype: string, children: readonly EncodedRecord[]): bigint {
    const id = BigInt(1_000_000 + this.objects.length);
    const className = subtype === 'Cluster' ? 'SubDeformer' : (CLASSES[kind] ?? kind);
    // The first control character would be taken for the end of the name.
    this.objects.push(
      record(kind, [id, `${name.replace(/\p{Cc}/gu, '_')}\0\x01${className}`, subtype], children),
    );
    return id;
  }

  /** To another object, or to one of its properties. Returns `child`. */
  connect(child: bigint, parent: bigint, propertyName?: string): bigint {
    this.connections.push(
      record('C', propertyName ? ['OP', child, parent, propertyName] : ['OO', child, parent]),
    );
    return child;
  }

  /** Every model inherits its parent's whole matrix, as a glTF node does. */
  addModel(name: string, subtype: string, parent: bigint, transform: readonly EncodedRecord[] = []): bigint {
    const model = this.add('Model', name, subtype, [
      ...fields({ Version: 232 }),
      properties(P.choice('InheritType', 1), P.integer('DefaultAttributeIndex', 0), ...transform),
      ...fields({ Culling: 'CullingOff' }),
    ]);
    return this.connect(model, parent);
  }

  sections(): EncodedRecord[] {
    const counts = Array.from(
      groupBy(this.objects, ({ name }) => name),
      ([kind, { length }]) => [kind, length] as const,
    );
    const types = [['GlobalSettings', 1] as const, ...counts].map(([kind, count]) =>
      record('ObjectType', [kind], fields({ Count: count })),
    );
    return [
      record('Definitions', [], [...fields({ Version: 100, Count: this.objects.length + 1 }), ...types]),
      record('Objects', [], this.objects),
      record('Connections', [], this.connections),
    ];
  }
}

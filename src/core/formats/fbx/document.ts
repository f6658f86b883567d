// An FBX file as objects, their properties and the connections between them.
import { t } from '@vscode/l10n';
import type { Vec3 } from '../../model/skeleton';
import { isLfsPointer, signatureOf } from '../bytes';
import { Unreadable } from '../scene/problems';
import { decoderFor, encoderFor } from '../text/encoding';
import { openAscii } from './asciiRecords';
import { isBinary, openBinary } from './binaryRecords';
import {
  childNamed,
  childrenNamed,
  type FbxRecord,
  fieldsOf,
  MAX_FIELDS,
  ParseState,
  requireAtMost,
  textOf,
  type Value,
} from './records';

const MAX_OBJECTS = 400_000;
const MAX_CONNECTIONS = 600_000;
const MAX_PROPERTIES = 750_000;
const OLDEST_VERSION = 6000;
/** From this version, objects have ids and takes are objects. Before it, names serve as ids. */
const ID_VERSION = 7000;

export interface FbxObject {
  readonly parsing: ParseState;
  readonly record: FbxRecord;
  readonly name: string;
  /** Such as `LimbNode` for a `Model`, or `Cluster` for a `Deformer`. */
  readonly type: string;
  /** The connections into it and out of it, in the file's order. */
  inputs?: Connection[];
  outputs?: Connection[];
}

interface Connection {
  readonly source: FbxObject;
  readonly target: FbxObject;
  /** The target's, if the source is connected to one. */
  readonly property?: string;
}

/** An object's properties, over those of its template. */
export class Properties {
  private readonly own = new Map<string, Value[]>();

  constructor(
    record: FbxRecord | undefined,
    private readonly template?: Properties,
  ) {
    for (const list of record?.children() ?? []) {
      if (!list.name.startsWith('Properties')) continue;
      // A name is followed by a type, since 7000 a label, and flags.
      const firstValue = list.name === 'Properties60' ? 3 : 4;
      for (const property of list.children()) {
        const values = property.values();
        if (this.own.set(String(values[0]), values.slice(firstValue)).size === MAX_FIELDS) break;
      }
      break;
    }
  }

  get size(): number {
    return this.own.size;
  }

  private values(name: string): Value[] | undefined {
    return this.own.get(name) ?? this.template?.values(name);
  }

  number(name: string): number | undefined {
    const value = this.values(name)?.[0];
    return value === undefined ? undefined : Number(value);
  }

  text(name: string): string {
    return String(this.values(name)?.[0] ?? '');
  }

  vector(name: string): Vec3 | undefined {
    const values = this.values(name)?.map(Number) ?? [];
    return values.length < 3 ? undefined : [values[0], values[1], values[2]];
  }
}

export interface FbxDocument {
  readonly parsing: ParseState;
  readonly version: number;
  readonly hasIds: boolean;
  /** The file's top records, by name. */
  readonly sections: ReadonlyMap<string, FbxRecord>;
  /** By id, in the file's order. */
  readonly objects: ReadonlyMap<Value, FbxObject>;
  readonly settings: Properties;
  propertiesOf(object: FbxObject): Properties;
}

/** Each call counts against the file's limit, as a small file can share one object among any number of others. */
export function connectionsOf(
  object: FbxObject | undefined,
  side: 'inputs' | 'outputs',
): readonly Connection[] {
  const connections = object?.[side] ?? [];
  object?.parsing.spend(64 * connections.length, object.record.offset);
  return connections;
}

/** The objects of one record name that are connected to `target`, or to its `property`. */
export function sourcesOf(target: FbxObject | undefined, kind: string, property?: string): FbxObject[] {
  return connectionsOf(target, 'inputs')
    .filter((input) => input.source.record.name === kind && (!property || input.property === property))
    .map(({ source }) => source);
}

function openRecords(
  bytes: Uint8Array,
  encoding?: string,
): { parsing: ParseState; root: FbxRecord; version?: number } {
  const decoder = decoderFor(bytes, encoding);
  // The records are scanned as bytes, in which UTF-16 would hide their punctuation.
  if (decoder.encoding.startsWith('utf-16') && !isBinary(bytes))
    return openRecords(encoderFor()(decoder.decode(bytes)));
  const parsing = new ParseState(bytes, (part) => decoder.decode(part));
  return { parsing, ...(isBinary(bytes) ? openBinary(parsing) : { root: openAscii(parsing) }) };
}

function readObjects(
  parsing: ParseState,
  section: FbxRecord | undefined,
  hasIds: boolean,
): Map<Value, FbxObject> {
  const objects = new Map<Value, FbxObject>();
  for (const record of section?.children() ?? []) {
    const values = record.values();
    const [name = '', type = ''] = values.slice(hasIds ? 1 : 0).map(String);
    // Every field is set, so that all objects have one shape for the engine.
    const object = {
      parsing,
      record,
      name: name.replace(/^\w*::/, ''),
      type,
      inputs: undefined,
      outputs: undefined,
    };
    if (!objects.has(values[0])) objects.set(values[0], object);
    requireAtMost(MAX_OBJECTS, objects.size, record);
  }
  return objects;
}

function connect(section: FbxRecord | undefined, objects: FbxDocument['objects'], scene: FbxObject): void {
  let count = 0;
  for (const record of section?.children() ?? []) {
    requireAtMost(MAX_CONNECTIONS, ++count, record);
    const [kind, sourceId, targetId, property] = record.values();
    const source = objects.get(sourceId);
    if (!source || (kind !== 'OO' && kind !== 'OP')) continue;
    const target = objects.get(targetId) ?? scene;
    const connection = { source, target, property: kind === 'OP' ? String(property) : undefined };
    // Most objects have one, and an array that starts empty reserves room for many.
    if (source.outputs) source.outputs.push(connection);
    else source.outputs = [connection];
    if (target.inputs) target.inputs.push(connection);
    else target.inputs = [connection];
  }
}

function propertyReader(section: FbxRecord | undefined): FbxDocument['propertiesOf'] {
  const definitions = new Map(
    Array.from(childrenNamed(section, 'ObjectType'), (record) => [textOf(record), record]),
  );
  const templates = new Map<string, Properties>();
  let count = 0;
  return ({ record }) => {
    if (!templates.has(record.name))
      templates.set(
        record.name,
        new Properties(childNamed(definitions.get(record.name), 'PropertyTemplate')),
      );
    const properties = new Properties(record, templates.get(record.name));
    requireAtMost(MAX_PROPERTIES, (count += properties.size), { name: 'P', offset: record.offset });
    return properties;
  };
}

function whyNotFbx(bytes: Uint8Array): string {
  if (bytes.length === 0) return t`The file is empty.`;
  if (signatureOf(bytes).startsWith('Kaydara'))
    return t`Its binary header is cut or altered, as by saving it as text.`;
  if (isLfsPointer(bytes)) return t`This is a Git LFS pointer. Run "git lfs pull" to get the file.`;
  return t`It is not an FBX file: it has neither the binary signature nor the ASCII sections.`;
}

/** Throws `Unreadable`. */
export function openDocument(bytes: Uint8Array, encoding?: string): FbxDocument {
  const { parsing, root, ...header } = openRecords(bytes, encoding);
  const sections = fieldsOf(root);
  const version =
    header.version ?? Number(textOf(childNamed(sections.get('FBXHeaderExtension'), 'FBXVersion')));
  if (version > 0 && version < OLDEST_VERSION)
    throw new Unreadable(
      'scene-unsupported',
      t`It is FBX ${version}; versions from ${OLDEST_VERSION} are read.`,
    );
  if (header.version === undefined && !sections.has('FBXHeaderExtension') && !sections.has('Objects'))
    throw new Unreadable('scene-header', whyNotFbx(parsing.bytes));

  const hasIds = !(version > 0 && version < ID_VERSION);
  const objects = readObjects(parsing, sections.get('Objects'), hasIds);
  // Nothing else shows that an ASCII file ends between two sections.
  if (header.version === undefined && !sections.has('Connections')) parsing.cutAt ??= parsing.bytes.length;
  connect(sections.get('Connections'), objects, { parsing, record: root, name: '', type: '' });
  const settings = sections.get('GlobalSettings') ?? childNamed(sections.get('Objects'), 'GlobalSettings');
  return {
    parsing,
    version,
    hasIds,
    sections,
    objects,
    settings: new Properties(settings),
    propertiesOf: propertyReader(sections.get('Definitions')),
  };
}

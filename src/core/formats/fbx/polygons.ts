// A geometry's polygons as indexed triangles. FBX has points, and polygons whose corners name them; a normal, UV or
// colour can belong to either, so a point becomes one vertex for each set of those that its corners have.
import { Earcut } from 'three/src/extras/Earcut.js';
import { type FbxRecord, fieldsOf, type Numbers, numbersOf, textOf } from './records';

/** Cutting ears takes quadratic time at worst, so a polygon with more corners is cut as a fan. */
const MAX_CONCAVE_CORNERS = 1000;

/** A normal, UV or colour beyond this is damage, and counts as zero. */
const MAX_VALUE = 1e9;

/** Values that a `LayerElement` gives to the corners of polygons. */
export interface Attribute {
  readonly size: number;
  readonly values: Numbers;
  /** Where a corner's values begin. Beyond `values` if the file gives none. */
  at(corner: number, point: number, polygon: number): number;
}

export interface Polygons {
  /** points × 3. */
  readonly points: Numbers;
  /** Each corner's point. */
  readonly corners: Int32Array;
  /** Each polygon's first corner, and then the count of corners. */
  readonly starts: Int32Array;
}

export interface Triangles {
  readonly triangles: Uint32Array;
  /** Each vertex's point. */
  readonly points: Int32Array;
  readonly positions: Float32Array;
  /** For each of the attributes asked for: vertices × its size. */
  readonly attributes: (Float32Array | undefined)[];
}

export function readPolygons(fields: ReadonlyMap<string, FbxRecord>): Polygons {
  const corners = new Int32Array(numbersOf(fields.get('PolygonVertexIndex')));
  const starts = new Int32Array(corners.length + 1);
  let count = 0;
  for (let corner = 0; corner < corners.length; corner++) {
    // A polygon's last index has its bits inverted.
    if (corners[corner] < 0 || corner === corners.length - 1) starts[++count] = corner + 1;
    if (corners[corner] < 0) corners[corner] = ~corners[corner];
  }
  return { points: numbersOf(fields.get('Vertices')), corners, starts: starts.subarray(0, count + 1) };
}

/** `indexName` is for elements whose values can be shared through indices. */
export function readAttribute(
  element: FbxRecord | undefined,
  size: number,
  valuesName: string,
  indexName?: string,
): Attribute | undefined {
  const fields = fieldsOf(element);
  const values = numbersOf(fields.get(valuesName));
  if (values.length < size) return undefined;
  const isIndexed =
    indexName !== undefined && textOf(fields.get('ReferenceInformationType')).startsWith('Index');
  const indices = numbersOf(isIndexed ? fields.get(indexName) : undefined);
  const place = (slot: number): number => size * (indices.length > 0 ? indices[slot] : slot);
  const mapping = textOf(fields.get('MappingInformationType'));
  let at: Attribute['at'] = (corner) => place(corner);
  if (/^By(Vert|ControlPoint)/.test(mapping)) at = (_, point) => place(point);
  else if (mapping === 'ByPolygon') at = (_, __, polygon) => place(polygon);
  else if (mapping === 'AllSame') at = () => place(0);
  else if (mapping !== 'ByPolygonVertex' && mapping !== '') return undefined;
  return { size, values, at };
}

/** Triples of a polygon's corners, counted from its first and wound as it is. Undefined where a fan serves. */
function concaveTriangles({ points, corners }: Polygons, first: number, count: number): number[] | undefined {
  const coordinate = (corner: number, axis: number): number =>
    points[3 * corners[first + (corner % count)] + (axis % 3)];
  // The polygon is laid on the plane of axes in which its area is greatest.
  let [area, axis] = [0, 0];
  for (let u = 0; u < 3; u++) {
    let sum = 0;
    for (let i = 0; i < count; i++)
      sum += coordinate(i, u) * coordinate(i + 1, u + 1) - coordinate(i + 1, u) * coordinate(i, u + 1);
    if (Math.abs(sum) > Math.abs(area)) [area, axis] = [sum, u];
  }
  const isReversed = (a: number, b: number, c: number): boolean =>
    area *
      ((coordinate(b, axis) - coordinate(a, axis)) * (coordinate(c, axis + 1) - coordinate(a, axis + 1)) -
        (coordinate(c, axis) - coordinate(a, axis)) * (coordinate(b, axis + 1) - coordinate(a, axis + 1))) <
    0;
  let corner = 2;
  while (corner < count && !isReversed(0, corner - 1, corner)) corner++;
  if (corner === count) return undefined;
  if (count === 4) return [1, 2, 3, 1, 3, 0];
  const flat = Array.from({ length: 2 * count }, (_, i) => coordinate(i >> 1, axis + (i % 2)));
  const triples = Earcut.triangulate(flat);
  for (let at = 0; at < triples.length; at += 3) {
    const [a, b, c] = triples.slice(at, at + 3);
    if (isReversed(a, b, c)) [triples[at + 1], triples[at + 2]] = [c, b];
  }
  return triples;
}

/** Whether each of a polygon's corners names a point that the geometry has, at a finite place. */
export function isWhole({ points, corners, starts }: Polygons, polygon: number): boolean {
  for (let corner = starts[polygon]; corner < starts[polygon + 1]; corner++) {
    const at = 3 * corners[corner];
    if (!Number.isFinite(Math.fround(points[at] + points[at + 1] + points[at + 2]))) return false;
  }
  return true;
}

/** The triangles of some polygons, each of which is whole and has three corners or more. */
export function triangulate(
  polygons: Polygons,
  chosen: Int32Array,
  attributes: readonly (Attribute | undefined)[],
  /** Per point, all -1. It is left so, and spares each material an array of the geometry's size. */
  lastVertexAt: Int32Array,
): Triangles {
  const { corners, starts } = polygons;
  const given = attributes.filter((attribute) => attribute !== undefined);
  const stride = given.reduce((sum, { size }) => sum + size, 0);
  const cornerCount = chosen.reduce((sum, polygon) => sum + starts[polygon + 1] - starts[polygon], 0);
  const rows = new Float32Array(cornerCount * stride);
  const [points, previousVertex] = [new Int32Array(cornerCount), new Int32Array(cornerCount)];
  let vertexCount = 0;

  function vertexOf(corner: number, polygon: number): number {
    const point = corners[corner];
    const row = vertexCount * stride;
    let column = row;
    for (const { size, values, at } of given) {
      const start = at(corner, point, polygon);
      for (let i = 0; i < size; i++)
        rows[column++] = Math.abs(values[start + i]) < MAX_VALUE ? values[start + i] : 0;
    }
    // The search is cut short, as a point can have any number of corners.
    for (
      let vertex = lastVertexAt[point], left = 16;
      vertex >= 0 && left-- > 0;
      vertex = previousVertex[vertex]
    ) {
      let i = 0;
      while (i < stride && rows[vertex * stride + i] === rows[row + i]) i++;
      if (i === stride) return vertex;
    }
    points[vertexCount] = point;
    previousVertex[vertexCount] = lastVertexAt[point];
    return (lastVertexAt[point] = vertexCount++);
  }

  const triangles = new Uint32Array(3 * (cornerCount - 2 * chosen.length));
  const vertices = new Int32Array(cornerCount);
  let filled = 0;
  for (const polygon of chosen) {
    const first = starts[polygon];
    const count = starts[polygon + 1] - first;
    for (let i = 0; i < count; i++) vertices[i] = vertexOf(first + i, polygon);
    const concave =
      count > 3 && count <= MAX_CONCAVE_CORNERS ? concaveTriangles(polygons, first, count) : undefined;
    if (concave) for (const corner of concave) triangles[filled++] = vertices[corner];
    for (let i = 2; i < count && !concave; i++) {
      triangles[filled++] = vertices[0];
      triangles[filled++] = vertices[i - 1];
      triangles[filled++] = vertices[i];
    }
  }

  const used = points.subarray(0, vertexCount);
  for (const point of used) lastVertexAt[point] = -1;
  const gather = (size: number, source: Numbers, startOf: (vertex: number) => number): Float32Array => {
    const values = new Float32Array(vertexCount * size);
    for (let vertex = 0; vertex < vertexCount; vertex++)
      for (let i = 0, start = startOf(vertex); i < size; i++) values[vertex * size + i] = source[start + i];
    return values;
  };
  let end = 0;
  return {
    triangles: triangles.slice(0, filled),
    points: used,
    positions: gather(3, polygons.points, (vertex) => 3 * used[vertex]),
    attributes: attributes.map((attribute) => {
      if (!attribute) return undefined;
      const column = (end += attribute.size) - attribute.size;
      return gather(attribute.size, rows, (vertex) => vertex * stride + column);
    }),
  };
}

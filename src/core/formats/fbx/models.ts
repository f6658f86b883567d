// The file's tree of models, and what each is for.
import { t } from '@vscode/l10n';
import { Unreadable } from '../scene/problems';
import { type FbxDocument, type FbxObject, type Properties, sourcesOf } from './document';
import { requireAtMost } from './records';

export interface Model {
  readonly object: FbxObject;
  readonly properties: Properties;
  /** An index below its own, or -1. */
  readonly parent: number;
  /** It is a bone, or a skin follows it. */
  readonly isBone: boolean;
  /** The object that holds the polygons that it shows. Before 7000 that can be its own. */
  readonly geometry?: FbxObject;
  readonly clusters: readonly Cluster[];
}

/** The vertices that follow one model. */
interface Cluster {
  readonly object: FbxObject;
  readonly link: FbxObject;
}

const MAX_MODELS = 20_000;
/** Over all meshes, each of which counts those that it shares. */
const MAX_CLUSTERS = 1_000_000;
const BONE_TYPES = ['LimbNode', 'Limb', 'Root'];

function isModel({ record }: FbxObject): boolean {
  return record.name === 'Model';
}

function clustersOf(geometry: FbxObject | undefined, model: FbxObject): Cluster[] {
  const skin = [geometry, model]
    .flatMap((each) => sourcesOf(each, 'Deformer'))
    .find(({ type }) => type === 'Skin');
  return sourcesOf(skin, 'Deformer').flatMap((object) =>
    sourcesOf(object, 'Model')
      .slice(0, 1)
      .map((link) => ({ object, link })),
  );
}

function geometryOf({ hasIds }: FbxDocument, model: FbxObject): FbxObject | undefined {
  const connected = sourcesOf(model, 'Geometry').find(({ type }) => type === 'Mesh');
  return connected ?? (!hasIds && model.type === 'Mesh' ? model : undefined);
}

/** By itself, or by its display layer. */
function isHidden(document: FbxDocument, { outputs }: FbxObject, properties: Properties): boolean {
  const layer = outputs?.find(({ target }) => target.type === 'DisplayLayer')?.target;
  const layerShows = layer && document.propertiesOf(layer).number('Show');
  return [properties.number('Visibility'), properties.number('Show'), layerShows].includes(0);
}

/** Parents first, and otherwise in the file's order. Throws `Unreadable`. */
export function modelsOf(document: FbxDocument): Model[] {
  // In a cut or damaged file, a model may have lost its place in the tree.
  const isCut = (document.parsing.cutAt ?? document.parsing.damagedAt) !== undefined;
  const objects = [...document.objects.values()].filter(
    (object) => isModel(object) && (!isCut || object.outputs),
  );
  objects.forEach(({ record }, index) => requireAtMost(MAX_MODELS, index + 1, record));
  const children = new Map(objects.map((object): [FbxObject, FbxObject[]] => [object, []]));
  const roots: FbxObject[] = [];
  for (const object of objects) {
    const parent = object.outputs?.find(
      ({ target, property }) => property === undefined && isModel(target),
    )?.target;
    ((parent && children.get(parent)) ?? roots).push(object);
  }

  const models: Omit<Model, 'isBone'>[] = [];
  const hidden = new Set<FbxObject>();
  let clusterCount = 0;
  const stack = roots.reverse().map((object) => ({ object, parent: -1, isLowerDetail: false }));
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { object, parent, isLowerDetail } = next;
    const properties = document.propertiesOf(object);
    const geometry = geometryOf(document, object);
    const clusters = clustersOf(geometry, object);
    requireAtMost(MAX_CLUSTERS, (clusterCount += clusters.length), {
      name: 'Cluster',
      offset: object.record.offset,
    });
    if (geometry && (isLowerDetail || isHidden(document, object, properties))) hidden.add(object);
    const index = models.push({ object, properties, parent, geometry, clusters }) - 1;
    const below = children.get(object) ?? [];
    // Of a group's levels of detail, just the first is shown.
    for (let i = below.length - 1; i >= 0; i--)
      stack.push({
        object: below[i],
        parent: index,
        isLowerDetail: isLowerDetail || (object.type === 'LodGroup' && i > 0),
      });
  }
  if (models.length < objects.length) throw new Unreadable('scene-damaged', t`A node is its own ancestor.`);
  const links = new Set(models.flatMap(({ clusters }) => clusters.map(({ link }) => link)));
  // Where every mesh is hidden, there is nothing else to show.
  if (models.every(({ geometry, object }) => !geometry || hidden.has(object))) hidden.clear();
  return models.map((model) => ({
    ...model,
    geometry: hidden.has(model.object) ? undefined : model.geometry,
    isBone: BONE_TYPES.includes(model.object.type) || links.has(model.object),
  }));
}

// Draws posed figures into a picture: the floor, the plates, the shadows, the solids, and then what is written.
import { ARROW_VALUES } from '../analysis/plateArrows';
import type { Actor } from './actors';
import { ActorSolids, arrowSolids, type Solid } from './actorSolids';
import { Annotations, type Label } from './annotations';
import { Floor } from './raster/floor';
import type { Lettering } from './raster/lettering';
import { Lighting } from './raster/lighting';
import { drawMesh } from './raster/meshes';
import {
  createPicture,
  maskOf,
  paint,
  type Picture,
  pixelOf,
  type PixelSize,
  rectangle,
} from './raster/picture';
import { Projection } from './raster/projection';
import { Samples } from './raster/samples';
import { Shadow } from './raster/shadow';
import { drawBall, drawShaft, type Pass } from './raster/solids';
import { CLIP_ROLES, type ScenePalette } from './scene/colors';
import { itemsOf } from './scene/figureClip';
import { JOINT_PIXELS } from './scene/labelGrid';
import { markerFacts } from './scene/markerFacts';
import type { SceneCamera } from './scene/sceneCamera';
import { shiftedSpace } from './scene/sceneSpace';
import { arrowOf, PLATE_OPACITIES, plateOutline } from './scene/shapes';
import {
  FLOOR_EDGE,
  floorOpacities,
  floorRadius,
  gridMetres,
  isFloorEdgeOn,
  sunDirection,
} from './scene/surroundings';
import { Vector3 } from './scene/three';

export interface DrawOptions {
  readonly size: PixelSize;
  readonly palette: ScenePalette;
  /** Samples along each side of a pixel. */
  readonly quality: 2 | 4;
  readonly transparent?: boolean;
  readonly labels?: boolean;
  readonly sideBySide?: boolean;
  /** The floor's fine lines are then left out: in motion they shimmer, and double the size of a file. */
  readonly isFollowing?: boolean;
  /** Absent where nothing is written. */
  readonly lettering?: Lettering;
}

/** One moment of the clips. */
export interface Moment {
  readonly seconds: number;
  /** From the figures' true places. */
  readonly shift?: Vector3;
  /** How far its colours go towards the background. */
  readonly fade?: number;
}

interface Group extends Pick<Pass, 'fade' | 'lift'> {
  readonly solids: readonly Solid[];
  readonly shadow?: { readonly centre: Vector3; readonly sizeMetres: number };
}

interface Plate extends ReturnType<typeof plateOutline> {
  readonly isLoaded: boolean;
}

/** A picture of this height has the viewer's sizes of markers, text and lines. */
const VIEW_PIXELS = 480;
/** Markers shrink with a picture down to this scale, below which the sizes of forces would cover the figure. */
const MIN_SCALE = 0.6;
const SHADOW_TEXELS_PER_QUALITY = 128;

function drawSolids(solids: readonly Solid[], pass: Pass): void {
  for (const solid of solids) {
    if (solid.kind === 'mesh') drawMesh(solid, pass);
    else if (solid.kind === 'ball') drawBall(solid, pass);
    else drawShaft(solid, pass);
  }
}

export class SceneRenderer {
  /** Each drawing replaces the last. */
  readonly picture: Picture;
  private readonly builders: readonly ActorSolids[];
  private readonly samples: Samples;
  private readonly floor: Floor;
  private readonly shadow: Shadow;
  private readonly sun: Vector3;
  /** The picture's size beside the viewer's, and the same but at least 1, for text and lines. */
  private readonly scale: number;
  private readonly ratio: number;
  private readonly annotations?: Annotations;
  /** Made once, as a movie's camera moves but never turns. */
  private lighting?: Lighting;

  constructor(
    private readonly actors: readonly Actor[],
    private readonly options: DrawOptions,
  ) {
    const { size, palette, quality, lettering, transparent } = options;
    const isAmongBodies = !options.sideBySide && actors.some(({ shownParts }) => shownParts === 'mesh');
    this.builders = actors.map(
      (actor) => new ActorSolids(actor, palette, isAmongBodies && actor.shownParts !== 'mesh'),
    );
    this.picture = createPicture(size);
    this.samples = new Samples(size, quality);
    this.floor = new Floor(size, palette);
    this.shadow = new Shadow(SHADOW_TEXELS_PER_QUALITY * quality, floorOpacities(palette).shadow);
    this.sun = sunDirection(actors[0].space.heading);
    this.scale = Math.min(size.width, size.height) / VIEW_PIXELS;
    this.ratio = Math.max(1, this.scale);
    this.annotations =
      lettering && new Annotations(this.picture, lettering, palette, this.ratio, !transparent);
  }

  /** The last moment has the labels. */
  draw(camera: SceneCamera, target: Vector3, moments: readonly Moment[]): Picture {
    const { picture, samples, options, sun } = this;
    const { colors } = options.palette;
    const projection = new Projection(camera, picture);
    const lighting = (this.lighting ??= new Lighting(projection.view, sun));
    const ground = { foreground: colors.foreground, background: pixelOf(colors.background) };
    const scenes = moments.map((moment) => this.compose(moment, projection));
    const groups = scenes.flatMap((scene) => scene.groups);

    if (options.transparent) picture.pixels.fill(0);
    else this.drawFloor(camera, target, projection);
    const isRow = moments.some(({ shift }) => shift?.lengthSq());
    // In a row, each pose brings the plates that it stands on. In their true places, the poses share them all.
    const plates = isRow
      ? scenes.flatMap((scene) => scene.plates.filter(({ isLoaded }) => isLoaded))
      : scenes[0].plates.map(
          (plate, i) => scenes.find((each) => each.plates[i].isLoaded)?.plates[i] ?? plate,
        );
    for (const plate of plates) this.drawPlate(plate, projection);
    for (const { solids, shadow } of options.transparent ? [] : groups) {
      if (!shadow) continue;
      this.shadow.cast(picture, projection, { ...shadow, sun }, (map, fromSun) =>
        drawSolids(solids, {
          samples: map,
          projection: fromSun,
          lighting: undefined,
          ...ground,
          fade: 0,
          lift: 0,
        }),
      );
    }
    samples.forBands(() => {
      for (const { solids, fade, lift } of groups)
        drawSolids(solids, { samples, projection, lighting, ...ground, fade, lift });
      samples.resolve(picture);
    });

    const plateNames = (options.labels ? scenes[0].plates : []).flatMap(({ corners }, plate) => {
      const at = projection.project(corners[0].clone().lerp(corners[2], 0.5));
      return !isRow && projection.isInView(at) ? [{ x: at.x, y: at.y, text: `${plate + 1}` }] : [];
    });
    const tags =
      this.annotations?.tags(
        scenes.flatMap((scene) => scene.tags),
        colors.force,
      ) ?? [];
    this.annotations?.labels([...plateNames, ...scenes[scenes.length - 1].labels], JOINT_PIXELS, tags);
    this.annotations?.legend(
      this.actors.flatMap(({ name: title, colorIndex }) =>
        colorIndex === undefined ? [] : [{ title, color: colors[CLIP_ROLES[colorIndex]] }],
      ),
    );
    return picture;
  }

  private compose(
    { seconds, shift, fade = 0 }: Moment,
    projection: Projection,
  ): { groups: Group[]; plates: Plate[]; tags: Required<Label>[]; labels: Label[] } {
    const metresPerPixel = projection.metresPerPixel * Math.max(MIN_SCALE, this.scale);
    const scene: ReturnType<SceneRenderer['compose']> = { groups: [], plates: [], tags: [], labels: [] };
    const faded = { fade: Math.round(fade * 256), lift: 0 };
    for (const builder of this.builders) {
      const { actor } = builder;
      const { space: home, sizeMetres, source, arrows } = actor;
      if (shift) actor.space = shiftedSpace(home, shift);
      actor.seek(seconds);
      const { figure, scenery } = builder.solids(metresPerPixel);
      // Two shadows in one place would be twice as dark.
      const isOverFirst =
        actor !== this.actors[0] && actor.centre.distanceTo(this.actors[0].centre) < 0.3 * sizeMetres;
      const shadow = isOverFirst ? undefined : { centre: actor.centre.clone(), sizeMetres };
      scene.groups.push({ solids: figure, shadow, ...faded, lift: builder.isSlim ? sizeMetres : 0 });
      // A strip leaves scenery out, as it would be drawn again for each pose.
      if (!shift) scene.groups.push({ solids: scenery, ...faded });
      if (this.options.labels && actor === this.actors[0]) scene.labels = labelsOf(actor, projection);

      const forcePlates = source.kind === 'markers' && arrows ? source.forcePlates : [];
      forcePlates.forEach(({ corners }, plate) => {
        const start = (actor.frameIndex * forcePlates.length + plate) * ARROW_VALUES;
        const arrow =
          arrows && arrowOf(arrows.values.subarray(start), actor.space, arrows.peakNewtons, metresPerPixel);
        scene.plates.push({ ...plateOutline(corners, actor.space), isLoaded: arrow !== undefined });
        if (!arrow) return;
        scene.groups.push({ solids: arrowSolids(arrow, this.options.palette.colors.force), ...faded });
        const tip = projection.project(arrow.tip);
        if (projection.isInView(tip) && this.scale >= MIN_SCALE)
          scene.tags.push({ x: tip.x, y: tip.y, text: `${Math.round(arrow.newtons)} N` });
      });
      actor.space = home;
    }
    return scene;
  }

  private drawFloor(camera: SceneCamera, target: Vector3, projection: Projection): void {
    const { picture, ratio } = this;
    const { sizeMetres } = this.actors[0];
    const radius = floorRadius(sizeMetres, camera, target);
    const squareMetres = gridMetres(sizeMetres);
    this.floor.draw(picture, {
      projection,
      target,
      radius,
      squareMetres,
      linePixels: ratio,
      hasFineLines: !this.options.isFollowing,
    });
    if (!isFloorEdgeOn(camera)) return;
    const height = FLOOR_EDGE.pixels * ratio;
    const top = projection.project(target.clone().setY(0)).y - height / 2;
    const ink = pixelOf(this.options.palette.colors.foreground);
    paint(picture, maskOf([rectangle(0, top, picture.width, height)], picture), ink, FLOOR_EDGE.opacity);
  }

  private drawPlate({ corners, inner, isLoaded }: Plate, projection: Projection): void {
    const { picture } = this;
    const [rim, face] = [corners, inner].map((points) => points.map((point) => projection.project(point)));
    if (!rim.every(({ z }) => z > projection.near)) return;
    const color = pixelOf(this.options.palette.colors[isLoaded ? 'force' : 'plate']);
    paint(picture, maskOf([face], picture), color, PLATE_OPACITIES[isLoaded ? 'loaded' : 'unloaded']);
    paint(picture, maskOf([rim, face.toReversed()], picture), color, PLATE_OPACITIES.rim);
  }
}

function labelsOf(actor: Actor, projection: Projection): Label[] {
  const { derived } = markerFacts(actor.clip);
  return itemsOf(actor.clip).flatMap(({ name }, item) => {
    const at = projection.project(actor.scenePositionOf(item, new Vector3()));
    const text = derived[item] ? undefined : name;
    return actor.drawn[item] && projection.isInView(at) ? [{ x: at.x, y: at.y, text }] : [];
  });
}

import {
  Box3,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  ShaderMaterial,
  ShadowMaterial,
  Vector2,
  Vector3,
} from 'three';
import {
  FILL_LIGHT,
  FLOOR_EDGE,
  floorOpacities,
  floorRadius,
  GRID,
  gridMetres,
  isFloorEdgeOn,
  SHADOW_REACH,
  SKY,
  SUN,
  sunDirection,
} from '../../../src/core/render/scene/surroundings';
import type { Figure } from '../../figure/figure';
import { featuredFigure, state } from '../../state/viewerState';
import { SCENE_PARTS } from '../captureView';
import type { Layer } from '../layer';
import { AXIS_ROLES } from '../palette';

const ARM_PIXELS = 22;
const CAP_PIXELS = 7;
const INSET_PIXELS = 38;

/** The file's own axes, in the bottom left corner. */
export function axisGizmoLayer(): Layer {
  return {
    paint(context, { camera, palette, height }, { space }) {
      const arms = AXIS_ROLES.map((role, index) => {
        const arm = new Vector3().setComponent(index, 1).applyQuaternion(space.rotation);
        return { role, arm: arm.transformDirection(camera.matrixWorldInverse) };
      });
      context.font = palette.font;
      context.textAlign = 'center';
      context.textBaseline = 'middle';
      context.lineWidth = 2;
      for (const { role, arm } of arms.sort((a, b) => a.arm.z - b.arm.z)) {
        const x = Math.round(INSET_PIXELS + arm.x * ARM_PIXELS);
        const y = Math.round(height - INSET_PIXELS - arm.y * ARM_PIXELS);
        context.strokeStyle = context.fillStyle = palette.css[role];
        context.beginPath();
        context.moveTo(INSET_PIXELS, height - INSET_PIXELS);
        context.lineTo(x, y);
        context.stroke();
        context.beginPath();
        context.arc(x, y, CAP_PIXELS, 0, Math.PI * 2);
        context.fill();
        context.fillStyle = palette.css.background;
        context.fillText(role.toUpperCase(), x, y);
      }
    },
  };
}

/** In figure sizes. One map holds all the shadows, so a clip that strays further would blur the others' away. */
const MAX_SHADOW_SPREAD = 12;
const SHADOW_BLUR_TEXELS = 4;

/** Where shadows are cast: about the middle of the figure and those compared with it, who are `spread` from there. */
function shadowArea(figure: Figure): { centre: Vector3; sizeMetres: number; spread: number } {
  const compared = state.figures.filter(
    ({ colorIndex, visible, centre, sizeMetres }) =>
      colorIndex &&
      visible &&
      centre.distanceTo(figure.centre) + sizeMetres < MAX_SHADOW_SPREAD * figure.sizeMetres,
  );
  const casters = [figure, ...compared];
  const box = new Box3().setFromPoints(casters.map(({ centre }) => centre));
  const centre = box.getCenter(new Vector3());
  const sizeMetres = Math.max(...casters.map((caster) => caster.sizeMetres));
  return { centre, sizeMetres, spread: centre.distanceTo(box.max) };
}

/** A sun that travels with the figures and casts their shadows, a sky, and a fill light at the camera. */
export function lightsLayer(): Layer {
  const sun = new DirectionalLight(SUN.color, SUN.intensity);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  const fill = new DirectionalLight(FILL_LIGHT.color, FILL_LIGHT.intensity);
  const sky = new HemisphereLight(SKY.color, SKY.groundColor, SKY.intensity);

  return {
    object: new Group().add(sun, sun.target, fill, fill.target, sky),
    update({ camera, target }, main) {
      const figure = featuredFigure() ?? main;
      const { centre, sizeMetres, spread } = shadowArea(figure);
      const distance = sizeMetres * 3 + spread;
      sun.target.position.copy(centre);
      sunDirection(figure.space.heading, sun.position).multiplyScalar(distance).add(centre);
      const box = sun.shadow.camera;
      box.right = box.top = sizeMetres * SHADOW_REACH + spread;
      sun.shadow.radius = Math.max(1, SHADOW_BLUR_TEXELS * (1 - spread / box.right));
      box.left = box.bottom = -box.right;
      box.near = sizeMetres;
      box.far = 2 * (distance + Math.abs(centre.y));
      box.updateProjectionMatrix();
      fill.position.copy(camera.position);
      fill.target.position.copy(target);
    },
  };
}

const VERTEX_SHADER = `
  varying vec2 place;
  varying vec2 fromCentre;
  void main() {
    vec4 world = modelMatrix * vec4(position, 1.0);
    place = world.xz;
    fromCentre = position.xz;
    gl_Position = projectionMatrix * viewMatrix * world;
  }`;

const FRAGMENT_SHADER = `
  uniform vec3 ink;
  uniform float square;
  uniform vec2 strength; // of the floor, of the lines
  varying vec2 place;
  varying vec2 fromCentre;

  float lines(vec2 cell) {
    vec2 perPixel = fwidth(cell);
    vec2 line = 1.0 - min(abs(fract(cell - 0.5) - 0.5) / perPixel, 1.0);
    line *= 1.0 - smoothstep(${GRID.crowding.join(', ')}, perPixel);
    return max(line.x, line.y);
  }

  void main() {
    vec2 cell = place / square;
    float grid = max(lines(cell), ${GRID.fineStrength} * lines(cell * float(${GRID.divisions})));
    float fade = 1.0 - smoothstep(${GRID.fadeStart}, 1.0, length(fromCentre));
    gl_FragColor = vec4(ink, (strength.x + strength.y * grid) * fade * fade);
    #include <colorspace_fragment>
  }`;

/** A see-through floor with a grid that stays put in the world and fades out around the camera's target. */
export function groundLayer(): Layer {
  const plane = new PlaneGeometry(2, 2).rotateX(-Math.PI / 2);
  const uniforms = { ink: { value: new Color() }, square: { value: 1 }, strength: { value: new Vector2() } };
  const floor = new Mesh(
    plane,
    new ShaderMaterial({
      uniforms,
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      transparent: true,
      depthWrite: false,
    }),
  );
  const shadow = new Mesh(plane, new ShadowMaterial({ depthWrite: false }));
  shadow.receiveShadow = true;
  shadow.renderOrder = 1;
  const edge = new Mesh(
    new PlaneGeometry(),
    new MeshBasicMaterial({ transparent: true, opacity: FLOOR_EDGE.opacity, depthWrite: false }),
  );
  floor.layers.mask = edge.layers.mask = SCENE_PARTS.floor;

  return {
    object: new Group().add(floor, shadow, edge),
    update(frame, main) {
      const figure = featuredFigure() ?? main;
      const { sizeMetres } = figure;
      const { camera, target, palette } = frame;
      const pixel = frame.metresPerPixel;
      edge.visible = isFloorEdgeOn(camera);
      edge.position.set(target.x, 0, target.z);
      edge.quaternion.copy(camera.quaternion);
      edge.scale.set(pixel * frame.height * camera.aspect, pixel * FLOOR_EDGE.pixels, 1);
      edge.material.color.copy(palette.colors.foreground);
      floor.position.set(target.x, 0, target.z);
      floor.scale.setScalar(floorRadius(sizeMetres, camera, target));
      const opacities = floorOpacities(palette);
      const area = shadowArea(figure);
      shadow.position.copy(area.centre).setY(0);
      shadow.scale.setScalar(area.sizeMetres * 1.6 + Math.abs(area.centre.y) + area.spread);
      shadow.material.opacity = opacities.shadow;
      uniforms.ink.value.copy(palette.colors.foreground);
      uniforms.square.value = gridMetres(sizeMetres);
      uniforms.strength.value.set(opacities.floor, opacities.lines);
    },
  };
}

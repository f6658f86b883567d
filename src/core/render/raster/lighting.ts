// The viewer's lights on its materials. A surface's shade depends on its normal alone, so it is looked up.
import { linearToSrgb } from '../../model/skin';
import { SOLID_ROUGHNESS } from '../scene/shapes';
import { FILL_LIGHT, SKY, SUN } from '../scene/surroundings';
import { Color, type Matrix4, Vector3 } from '../scene/three';
import { mix } from './picture';

/** Half the side of the table of normals. */
const HALF = 80;
const SIDE = 2 * HALF + 1;
/** What a surface that is no metal reflects, seen square on. */
const REFLECTANCE = 0.04;
const LEVELS = 4095;

const SRGB = Uint8Array.from({ length: LEVELS + 1 }, (_, level) =>
  Math.round(255 * linearToSrgb(level / LEVELS)),
);

const byteOf = (linear: number): number => SRGB[linear < 1 ? (linear * LEVELS + 0.5) | 0 : LEVELS];

/** An opaque pixel of a colour in linear light. */
export function encode(red: number, green: number, blue: number): number {
  return byteOf(red) | (byteOf(green) << 8) | (byteOf(blue) << 16) | (255 << 24);
}

function brightness(hex: number): number {
  const { r, g, b } = new Color(hex);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/** Where a table has a unit normal, given in the camera's frame. */
export function shadeIndex(right: number, up: number): number {
  return ((up * HALF + HALF + 0.5) | 0) * SIDE + ((right * HALF + HALF + 0.5) | 0);
}

export class Lighting {
  private readonly tables = new Map<number, Float32Array>();
  private readonly shades = new Map<number, Int32Array>();
  private readonly lamps: readonly { direction: Vector3; halfway: Vector3; strength: number }[];
  private readonly up: Vector3;

  constructor(view: Matrix4, sun: Vector3) {
    const toCamera = new Vector3(0, 0, 1);
    this.up = new Vector3(0, 1, 0).transformDirection(view);
    this.lamps = [
      { direction: sun.clone().transformDirection(view), ...SUN },
      { direction: toCamera, ...FILL_LIGHT },
    ].map(({ direction, color, intensity }) => ({
      direction,
      halfway: direction.clone().add(toCamera).normalize(),
      strength: intensity * brightness(color),
    }));
  }

  /** The pixel for each normal of a solid, after it has gone `fade` 256ths of the way to `background`. */
  shadesOf({ r, g, b }: Color, background: number, fade: number): Int32Array {
    const key = encode(r, g, b) * 256 + fade;
    const known = this.shades.get(key);
    if (known) return known;
    const table = this.tableFor(SOLID_ROUGHNESS);
    const shades = new Int32Array(SIDE * SIDE);
    for (let entry = 0; entry < shades.length; entry++) {
      const diffuse = table[2 * entry];
      const highlight = table[2 * entry + 1];
      const pixel = encode(r * diffuse + highlight, g * diffuse + highlight, b * diffuse + highlight);
      shades[entry] = mix(pixel, background, fade);
    }
    this.shades.set(key, shades);
    return shades;
  }

  /** For each normal, the diffuse light and then the highlight. */
  tableFor(roughness: number): Float32Array {
    // A sharper highlight would fall between the table's entries.
    const key = Math.max(0.24, Math.round(roughness / 0.12) * 0.12);
    const table = this.tables.get(key) ?? this.tabulate(key);
    this.tables.set(key, table);
    return table;
  }

  /** Lambert's law, and the GGX highlight with Smith's correlated masking, as glTF defines them. */
  private tabulate(roughness: number): Float32Array {
    const table = new Float32Array(2 * SIDE * SIDE);
    const spread = roughness ** 4;
    const [sky, ground] = [SKY.color, SKY.groundColor].map((color) => SKY.intensity * brightness(color));
    const masking = (cosine: number): number => Math.sqrt(spread + (1 - spread) * cosine * cosine);
    const normal = new Vector3();
    for (let entry = 0; entry < SIDE * SIDE; entry++) {
      const x = (entry % SIDE) / HALF - 1;
      const y = Math.floor(entry / SIDE) / HALF - 1;
      normal.set(x, y, Math.sqrt(Math.max(1e-4, 1 - x * x - y * y))).normalize();
      let diffuse = ground + ((sky - ground) * (1 + normal.dot(this.up))) / 2;
      let highlight = 0;
      for (const { direction, halfway, strength } of this.lamps) {
        const facing = normal.dot(direction);
        if (facing <= 0) continue;
        diffuse += strength * facing;
        const distribution = spread / (normal.dot(halfway) ** 2 * (spread - 1) + 1) ** 2;
        const visibility = 0.5 / (facing * masking(normal.z) + normal.z * masking(facing));
        highlight += strength * facing * REFLECTANCE * distribution * visibility;
      }
      table[2 * entry] = diffuse / Math.PI;
      table[2 * entry + 1] = highlight / Math.PI;
    }
    return table;
  }
}

import { Group } from 'three';
import type { Layer } from './layer';

/** A layer that is made from some data, and made anew when that changes. Without data it draws nothing. */
export function derivedLayer<Data>(
  read: () => Data | false | undefined,
  create: (data: Data) => Layer,
): Layer {
  const object = new Group();
  let madeFrom: Data | false | undefined;
  let layer: Layer = {};
  return {
    object,
    update(frame, figure) {
      const data = read();
      if (data !== madeFrom) {
        layer.dispose?.();
        layer = data ? create(data) : {};
        madeFrom = data;
        object.clear();
        if (layer.object) object.add(layer.object);
      }
      layer.update?.(frame, figure);
    },
    paint: (...given) => layer.paint?.(...given),
    dispose: () => layer.dispose?.(),
  };
}

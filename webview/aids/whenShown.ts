import { Group } from 'three';
import type { Layer } from '../scene/layer';
import type { AidsState } from './aidsState';

/** A layer that costs nothing until its switch is first turned on. */
export function whenShown(key: keyof AidsState, create: () => Layer): Layer {
  const object = new Group();
  let layer: Layer | undefined;
  return {
    object,
    watches: [key],
    update(frame, figure) {
      const shown = frame.state[key] && !figure.isConcealed;
      if (shown && !layer) {
        layer = create();
        if (layer.object) object.add(layer.object);
      }
      if (layer?.object) layer.object.visible = shown;
      if (shown) layer?.update?.(frame, figure);
    },
    dispose: () => layer?.dispose?.(),
  };
}

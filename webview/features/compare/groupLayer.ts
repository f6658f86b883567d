import { Box3, Vector3 } from 'three';
import type { Figure } from '../../figure/figure';
import type { Layer, Subject } from '../../scene/layer';
import { activeCamera } from '../../scene/sceneView';
import { state } from '../../state/viewerState';
import { compareState } from './state';

const box = new Box3();

/** Several figures as one, for the camera. */
class FigureGroup implements Subject {
  readonly nodes: readonly Vector3[];
  readonly drawn: Uint8Array;
  readonly centre = new Vector3();
  readonly sizeMetres: number;
  private readonly framed: Uint8Array;

  constructor(
    private readonly reference: Figure,
    readonly members: readonly Figure[],
  ) {
    this.nodes = members.flatMap(({ nodes }) => nodes);
    this.drawn = new Uint8Array(this.nodes.length);
    this.framed = new Uint8Array(this.nodes.length);
    this.sizeMetres = Math.max(...members.map(({ sizeMetres }) => sizeMetres));
  }

  get clip(): Subject['clip'] {
    return this.reference.clip;
  }

  get space(): Subject['space'] {
    return this.reference.space;
  }

  get shown(): Subject['shown'] {
    return this.reference.shown;
  }

  isFramed(node: number): boolean {
    return this.framed[node] === 1;
  }

  catchUp(): void {
    box.makeEmpty();
    for (let member = 0, at = 0; member < this.members.length; member++) {
      const figure = this.members[member];
      const counts = figure.visible && !figure.isConcealed;
      if (counts && figure.drawn.includes(1)) box.expandByPoint(figure.centre);
      for (let node = 0; node < figure.nodes.length; node++, at++) {
        this.drawn[at] = counts ? figure.drawn[node] : 0;
        this.framed[at] = counts && figure.isFramed(node) ? 1 : 0;
      }
    }
    if (!box.isEmpty()) box.getCenter(this.centre);
  }
}

/** Draws nothing: it has the camera frame and follow all the compared figures, in place of the reference. */
export function groupLayer(figure: Figure): Layer | undefined {
  if (figure !== state.figures[0]) return undefined;
  let group: FigureGroup | undefined;
  let framedCount: number | undefined;
  let wasSideBySide = false;

  return {
    standIn() {
      const { figures } = state;
      const count = figures.filter(({ visible, isConcealed }) => visible && !isConcealed).length;
      const isSideBySide = compareState.sideBySide && figures.length > 1;
      // A camera that the user has placed stays there.
      const isRearranged =
        framedCount !== undefined && (count !== framedCount || isSideBySide !== wasSideBySide);
      if (isRearranged && !state.camera) activeCamera()?.reset();
      framedCount = count;
      wasSideBySide = isSideBySide;
      if (figures.length < 2) return undefined;
      if (group?.members !== figures) group = new FigureGroup(figure, figures);
      group.catchUp();
      return group;
    },
  };
}

import { focusScene } from '../focusScene';

/** A clicked button would keep the focus, and Space would then press it again. */
export function leaveSpaceToPlay(event: MouseEvent): void {
  event.preventDefault();
  focusScene();
}

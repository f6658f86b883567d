/** Metres a second, and radians a second. A character keeps to the speeds that it was trained on. */
const WALK_SPEED = 1.1;
const RUN_SPEED = 3.2;
const TURN_RATE = 0.8;
/** A stick at rest is seldom quite in the middle. */
const DEAD_ZONE = 0.2;
/** In the standard layout: the lower face button and the right trigger. */
const RUN_BUTTONS = [0, 7];

type Direction = 'ahead' | 'stop' | 'left' | 'right';

/** By the key's place, so that the four letters are a cross on any layout. */
const DIRECTIONS: Readonly<Record<string, Direction | undefined>> = {
  ArrowUp: 'ahead',
  KeyW: 'ahead',
  ArrowDown: 'stop',
  KeyS: 'stop',
  ArrowLeft: 'left',
  KeyA: 'left',
  ArrowRight: 'right',
  KeyD: 'right',
};

function beyondDeadZone(tilt = 0): number {
  return (Math.sign(tilt) * Math.max(0, Math.abs(tilt) - DEAD_ZONE)) / (1 - DEAD_ZONE);
}

/** What the keys that are held, or a gamepad, ask of the character. */
export class Steering {
  speed = 0;
  turn = 0;
  private readonly codes = new Set<string>();
  private isShiftHeld = false;
  private hasGamepad = false;

  constructor(isActive: () => boolean) {
    // While capturing, so that the viewer's own keys find the event taken.
    window.addEventListener('keydown', (event) => isActive() && this.press(event), true);
    window.addEventListener('keyup', ({ code, shiftKey }) => {
      this.isShiftHeld = shiftKey;
      this.codes.delete(code);
    });
    // A key that is let go elsewhere is never reported.
    window.addEventListener('blur', () => {
      this.isShiftHeld = false;
      this.codes.clear();
    });
    window.addEventListener('gamepadconnected', () => (this.hasGamepad = true));
  }

  /** Brings `speed` and `turn` up to date. */
  read(): void {
    const held = (direction: Direction): number =>
      Number([...this.codes].some((code) => DIRECTIONS[code] === direction));
    this.ask(held('ahead') - 2 * held('stop'), held('left') - held('right'), Number(this.isShiftHeld));
    if (!this.hasGamepad || this.codes.size > 0) return;
    for (const pad of navigator.getGamepads()) {
      if (!pad || this.speed > 0) continue;
      const run = Math.max(...RUN_BUTTONS.map((button) => pad.buttons[button]?.value ?? 0));
      this.ask(-beyondDeadZone(pad.axes[1]), -beyondDeadZone(pad.axes[0]), run);
    }
  }

  /** Each is a share of full tilt. Few captures turn on the spot, so a turn alone is walked. */
  private ask(ahead: number, left: number, run: number): void {
    const isStopped = ahead < -Math.abs(left) / 2;
    const effort = isStopped ? 0 : Math.min(1, Math.hypot(ahead, left));
    this.speed = effort * (WALK_SPEED + run * (RUN_SPEED - WALK_SPEED));
    this.turn = isStopped ? 0 : left * TURN_RATE;
  }

  private press(event: KeyboardEvent): void {
    this.isShiftHeld = event.shiftKey;
    if (!DIRECTIONS[event.code] || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.defaultPrevented) return;
    if (event.target instanceof Element && event.target.closest('[role=menu], .keys')) return;
    event.preventDefault();
    this.codes.add(event.code);
  }
}

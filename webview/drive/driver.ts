import { FRAME_RATE } from '../../src/core/pfnn/body';
import { decodeModel } from '../../src/core/pfnn/modelFile';
import type { ToViewer } from '../../src/protocol';
import { mainFigure } from '../state/viewerState';
import type { Viewer } from '../viewer';
import { LiveMotion } from './liveMotion';
import { Steering } from './steering';

/** A longer pause between two ticks is a stall, and is not made up for. */
const LONGEST_TICK_SECONDS = 0.25;
const READOUT_MILLISECONDS = 200;
/** A recording that reaches ten minutes ends, and is saved. */
const MAX_RECORDED_FRAMES = 600 * FRAME_RATE;

/** Runs a model in the page, poses the main figure with it, and records. */
export class Driver {
  private readonly steering = new Steering(() => this.motion !== undefined);
  private readonly posed = { poseVersion: 0 };
  private bytes?: Uint8Array;
  private motion?: LiveMotion;
  private recording?: { readonly values: Float32Array; frameCount: number };
  private isHidden = false;
  private tickRequest?: number;
  private lastTickMs = NaN;
  private lastReadoutMs = 0;

  constructor(private readonly viewer: Viewer) {
    viewer.store.watch(['visible', 'graphics'], () => this.runClock());
  }

  receive(message: ToViewer): void {
    if (message.type === 'clip') this.take(message.model);
    else if (message.type === 'notice') this.take(undefined);
    else if (message.type === 'hidden') {
      this.isHidden = message.hidden;
      this.runClock();
    }
  }

  toggleRecording(): void {
    if (this.recording || !this.motion) return this.endRecording();
    const { columnCount } = this.motion.model.body.skeleton;
    this.recording = { values: new Float32Array(MAX_RECORDED_FRAMES * columnCount), frameCount: 0 };
    this.viewer.store.set({ recordedSeconds: 0 });
  }

  /** The same model again leaves the character where it is. */
  private take(bytes: Uint8Array | undefined): void {
    const { bytes: before } = this;
    if (bytes?.length === before?.length && (bytes ?? []).every((byte, at) => byte === before?.[at])) return;
    this.endRecording();
    this.bytes = bytes;
    this.motion = bytes && new LiveMotion(decodeModel(bytes), (values) => this.record(values));
    const [steered, trainedSpeeds] = [this.motion?.trailing, this.motion?.model.speeds];
    this.viewer.store.set({ steered, trainedSpeeds, camera: undefined, selected: undefined });
    this.viewer.camera?.reset();
    this.runClock();
  }

  private record(values: Float64Array): void {
    const { recording } = this;
    if (!recording) return;
    recording.values.set(values, recording.frameCount++ * values.length);
    if (recording.frameCount === MAX_RECORDED_FRAMES) this.endRecording();
  }

  private endRecording(): void {
    const { recording, motion, viewer } = this;
    this.recording = undefined;
    viewer.store.set({ recordedSeconds: undefined });
    if (!motion || !recording?.frameCount) return;
    const { body } = motion.model;
    const values = recording.values.slice(0, recording.frameCount * body.skeleton.columnCount);
    viewer.post({ type: 'recording', body, values });
  }

  private runClock(): void {
    if (this.tickRequest !== undefined) cancelAnimationFrame(this.tickRequest);
    const { visible, graphics } = this.viewer.store.state;
    const runs = this.motion && visible && !this.isHidden && graphics === 'working';
    this.lastTickMs = NaN;
    this.tickRequest = runs ? requestAnimationFrame(this.tick) : undefined;
  }

  private readonly tick = (nowMs: number): void => {
    const { motion, steering } = this;
    const { store } = this.viewer;
    if (!motion) return;
    const seconds = Math.min((nowMs - this.lastTickMs || 0) / 1000, LONGEST_TICK_SECONDS);
    this.lastTickMs = nowMs;
    steering.read();
    motion.advance(seconds, steering.speed, steering.turn);
    mainFigure(store.state)?.showValues(motion.values);
    this.posed.poseVersion = store.state.poseVersion + 1;
    store.set(this.posed);
    if (nowMs - this.lastReadoutMs >= READOUT_MILLISECONDS) {
      this.lastReadoutMs = nowMs;
      const recordedSeconds = this.recording && Math.floor(this.recording.frameCount / FRAME_RATE);
      store.set({ pace: { ...motion.pace }, recordedSeconds });
    }
    // After the scene has asked to draw, so that it draws before the next tick asks again, and so every time.
    this.tickRequest = requestAnimationFrame(this.tick);
  };
}

import { FRAME_RATE } from '../../../src/core/pfnn/body';
import { decodeModel } from '../../../src/core/pfnn/modelFile';
import type { ToViewer } from '../../../src/protocol';
import { activeCamera } from '../../scene/sceneView';
import { post } from '../../state/host';
import { mainFigure, markPosed, state } from '../../state/viewerState';
import { onChange } from '../../ui/signals';
import { LiveMotion } from './liveMotion';
import { driveState } from './state';
import { Steering } from './steering';

/** A longer pause between two ticks is a stall, and is not made up for. */
const LONGEST_TICK_SECONDS = 0.25;
const READOUT_MILLISECONDS = 200;
/** A recording that reaches ten minutes ends, and is saved. */
const MAX_RECORDED_FRAMES = 600 * FRAME_RATE;

/** Runs a model in the page, poses the main figure with it, and records. */
export class Driver {
  private readonly steering = new Steering(() => this.motion !== undefined);

  private bytes?: Uint8Array;
  private motion?: LiveMotion;
  private recording?: { readonly values: Float32Array; frameCount: number };
  private isHidden = false;
  private tickRequest?: number;
  private lastTickMs = NaN;
  private lastReadoutMs = 0;

  constructor() {
    onChange(
      () => [state.visible, state.graphics],
      () => this.runClock(),
    );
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
    driveState.set({ recordedSeconds: 0 });
  }

  /** The same model again leaves the character where it is. */
  private take(bytes: Uint8Array | undefined): void {
    const { bytes: before } = this;
    if (bytes?.length === before?.length && (bytes ?? []).every((byte, at) => byte === before?.[at])) return;
    this.endRecording();
    this.bytes = bytes;
    this.motion = bytes && new LiveMotion(decodeModel(bytes), (values) => this.record(values));
    driveState.set({ trainedSpeeds: this.motion?.model.speeds });
    state.set({ steered: this.motion?.trailing, camera: undefined, selected: undefined });
    activeCamera()?.reset();
    this.runClock();
  }

  private record(values: Float64Array): void {
    const { recording } = this;
    if (!recording) return;
    recording.values.set(values, recording.frameCount++ * values.length);
    if (recording.frameCount === MAX_RECORDED_FRAMES) this.endRecording();
  }

  private endRecording(): void {
    const { recording, motion } = this;
    this.recording = undefined;
    driveState.set({ recordedSeconds: undefined });
    if (!motion || !recording?.frameCount) return;
    const { body } = motion.model;
    const values = recording.values.slice(0, recording.frameCount * body.skeleton.columnCount);
    post({ type: 'recording', body, values });
  }

  private runClock(): void {
    if (this.tickRequest !== undefined) cancelAnimationFrame(this.tickRequest);
    const { visible, graphics } = state;
    const runs = this.motion && visible && !this.isHidden && graphics === 'working';
    this.lastTickMs = NaN;
    this.tickRequest = runs ? requestAnimationFrame(this.tick) : undefined;
  }

  private readonly tick = (nowMs: number): void => {
    const { motion, steering } = this;
    if (!motion) return;
    const seconds = Math.min((nowMs - this.lastTickMs || 0) / 1000, LONGEST_TICK_SECONDS);
    this.lastTickMs = nowMs;
    steering.read();
    motion.advance(seconds, steering.speed, steering.turn);
    mainFigure()?.showValues(motion.values);
    markPosed();
    if (nowMs - this.lastReadoutMs >= READOUT_MILLISECONDS) {
      this.lastReadoutMs = nowMs;
      const recordedSeconds = this.recording && Math.floor(this.recording.frameCount / FRAME_RATE);
      driveState.set({ pace: { ...motion.pace }, recordedSeconds });
    }
    // Asked for after the scene has asked to draw, or every second display frame would have no picture.
    this.tickRequest = requestAnimationFrame(this.tick);
  };
}

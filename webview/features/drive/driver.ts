import { signal } from '@preact/signals-core';
import { FRAME_RATE } from '../../../src/core/pfnn/body';
import { decodeModel } from '../../../src/core/pfnn/modelFile';
import type { ToViewer } from '../../../src/protocol';
import { activeCamera } from '../../scene/sceneView';
import { defineState } from '../../state/defineState';
import { DisplayClock } from '../../state/displayClock';
import { post } from '../../state/host';
import { mainFigure, markPosed, state } from '../../state/viewerState';
import { onChange } from '../../ui/signals';
import { LiveMotion } from './liveMotion';
import { Steering } from './steering';

export const driveState = defineState({
  /** What the character does, as a mean over about a stride: metres, and radians to the left, a second. */
  pace: signal({ speed: 0, turn: 0, isRunning: false }),
  /** The least and the greatest that the character was trained on, in metres a second. */
  trainedSpeeds: signal<readonly [least: number, greatest: number]>(),
  /** Absent while nothing is being recorded. */
  recordedSeconds: signal<number>(),
});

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
  private readonly display = new DisplayClock((seconds, nowMs) => this.tick(seconds, nowMs));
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
    const { visible, graphics } = state;
    this.display.run(this.motion !== undefined && visible && !this.isHidden && graphics === 'working');
  }

  private tick(seconds: number, nowMs: number): void {
    const { motion, steering } = this;
    if (!motion) return;
    steering.read();
    motion.advance(seconds, steering.speed, steering.turn);
    mainFigure()?.showValues(motion.values);
    markPosed();
    if (nowMs - this.lastReadoutMs >= READOUT_MILLISECONDS) {
      this.lastReadoutMs = nowMs;
      const recordedSeconds = this.recording && Math.floor(this.recording.frameCount / FRAME_RATE);
      driveState.set({ pace: { ...motion.pace }, recordedSeconds });
    }
  }
}

/** Frames × 3, NaN in gaps. */
type Track = ArrayLike<number>;

function perFrame(track: Track, measure: (at: number) => number): Float32Array {
  const values = new Float32Array(track.length / 3);
  for (let frame = 0; frame < values.length; frame++) values[frame] = measure(frame * 3);
  return values;
}

function isSeen(track: Track, at: number): boolean {
  return at >= 0 && at < track.length && !Number.isNaN(track[at]);
}

function separation(a: Track, atA: number, b: Track, atB: number): number {
  return Math.hypot(a[atA] - b[atB], a[atA + 1] - b[atB + 1], a[atA + 2] - b[atB + 2]);
}

/** Each frame's time in frame periods, for a clip whose frames are not all one period apart. */
type Ticks = ArrayLike<number> | undefined;

/** NaN between two frames of one time. */
function periodsBetween(from: number, to: number, ticks: Ticks): number {
  return (ticks ? ticks[to / 3] - ticks[from / 3] : (to - from) / 3) || NaN;
}

/** By central differences; one-sided at the clip's ends and beside a gap. */
export function speeds(track: Track, frameRate: number, ticks?: Ticks): Float32Array {
  return perFrame(track, (at) => {
    if (!isSeen(track, at)) return NaN;
    const before = isSeen(track, at - 3) ? at - 3 : at;
    const after = isSeen(track, at + 3) ? at + 3 : at;
    return (separation(track, after, track, before) * frameRate) / periodsBetween(before, after, ticks);
  });
}

/** The length of the second difference, which needs both neighbours. */
export function accelerations(track: Track, frameRate: number, ticks?: Ticks): Float32Array {
  return perFrame(track, (at) => {
    if (!isSeen(track, at - 3) || !isSeen(track, at + 3)) return NaN;
    const before = periodsBetween(at - 3, at, ticks);
    const after = periodsBetween(at, at + 3, ticks);
    const change = (i: number): number =>
      (track[i + 3] - track[i]) / after - (track[i] - track[i - 3]) / before;
    return (2 * Math.hypot(change(at), change(at + 1), change(at + 2)) * frameRate ** 2) / (before + after);
  });
}

export function distances(a: Track, b: Track): Float32Array {
  return perFrame(a, (at) => separation(a, at, b, at));
}

/** From 0 to 180; NaN where an end lies on the vertex. */
export function anglesDegrees(a: Track, vertex: Track, b: Track): Float32Array {
  return perFrame(a, (at) => {
    const [ux, uy, uz] = [a[at] - vertex[at], a[at + 1] - vertex[at + 1], a[at + 2] - vertex[at + 2]];
    const [vx, vy, vz] = [b[at] - vertex[at], b[at + 1] - vertex[at + 1], b[at + 2] - vertex[at + 2]];
    const cross = Math.hypot(uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx);
    const dot = ux * vx + uy * vy + uz * vz;
    return cross === 0 && dot === 0 ? NaN : (Math.atan2(cross, dot) * 180) / Math.PI;
  });
}

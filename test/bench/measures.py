"""The measures of `mocap measure` for a folder of HumanML3D feature files, as one would write them in NumPy."""
import json
import sys
from pathlib import Path

import numpy as np

FPS, TOES = 20, [10, 11]
CONTACT_HEIGHT, SKATING_SPEED, SKATING_FRAMES = 0.05, 0.5, 5


def positions(rows):
    heading = -2 * np.concatenate([[0], np.cumsum(rows[:-1, 0], dtype=np.float64)])
    cos, sin = np.cos(heading), np.sin(heading)
    step = np.concatenate([np.zeros((1, 2)), rows[:-1, 1:3]])
    x = np.cumsum(cos * step[:, 0] + sin * step[:, 1])[:, None]
    z = np.cumsum(cos * step[:, 1] - sin * step[:, 0])[:, None]
    local = np.zeros((len(rows), 22, 3), np.float32)
    local[:, 0, 1] = rows[:, 3]
    local[:, 1:] = rows[:, 4:67].reshape(-1, 21, 3)
    cos, sin = cos[:, None], sin[:, None]
    out = local.copy()
    out[..., 0] = x + cos * local[..., 0] + sin * local[..., 2]
    out[..., 2] = z + cos * local[..., 2] - sin * local[..., 0]
    return out


def measure(joints):
    lowest = joints[..., 1].min(axis=1)
    toes = joints[:, TOES]
    level = np.sort(toes[..., 1].min(axis=1))[int((len(toes) - 1) / 4 + 0.5)]
    floor = 0 if abs(level) < CONTACT_HEIGHT else level
    speed = np.linalg.norm(np.diff(toes[..., ::2], axis=0), axis=2) * FPS
    window = np.ones(SKATING_FRAMES)
    count = np.convolve(np.ones(len(speed)), window, "same")
    mean = np.stack([np.convolve(each, window, "same") / count for each in speed.T], axis=1)
    down = toes[..., 1] - floor < CONTACT_HEIGHT
    skating = down[1:] & down[:-1] & (speed > SKATING_SPEED) & (mean > SKATING_SPEED)
    return {
        "skatingRatio": float(skating.any(axis=1).mean()),
        "jerk": float(np.linalg.norm(np.diff(joints, 3, axis=0), axis=2).mean() * FPS**3),
        "penetration": float(np.maximum(0, -lowest).mean()),
        "floating": float(np.maximum(0, lowest - CONTACT_HEIGHT).mean()),
    }


json.dump([measure(positions(np.load(path))) for path in sorted(Path(sys.argv[1]).glob("*.npy"))], sys.stdout)

/** In frame 2 the root is at (1, 2, 3) and turned 90° about Z, which puts Arm at (-3, 5, 3). */
export const ARM_BVH = `HIERARCHY
ROOT Hips
{
  OFFSET 0 0 0
  CHANNELS 4 Xposition Yposition Zposition Zrotation
  JOINT Arm
  {
    OFFSET 3 4 0
    CHANNELS 1 Xrotation
    End Site
    {
      OFFSET 0 1 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.04
0 0 0 0 12.5
1 2 3 90 45
`;

export const ARM_ASF = `:version 1.10
:units
  length 0.45
  angle deg
:root
  order TX TY TZ RX RY RZ
  axis XYZ
  position 0 0 0
  orientation 0 0 0
:bonedata
  begin
    name upper
    direction 0.6 0.8 0
    length 5
    axis 0 0 0 XYZ
    dof rz
    limits (-160 20)
  end
  begin
    name lower
    direction 1 0 0
    length 2
    axis 0 0 0 XYZ
  end
:hierarchy
  begin
    root upper
    upper lower
  end
`;

/** The same turn as in ARM_BVH puts the tip of upper at (-3, 5, 3) in frame 8. */
export const ARM_AMC = `:FULLY-SPECIFIED
:DEGREES
7
root 0 0 0 0 0 0
upper 10
8
root 1 2 3 0 0 0
upper 90
`;

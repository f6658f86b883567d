/**
 * A figure 170 tall whose feet are 10 above zero, walking along +Z at 10 fps. In frame 2 its left leg is raised
 * forwards, and in frame 4 the root's last angle jumps by a whole turn.
 */
export const STICK_BVH = `HIERARCHY
ROOT Hips
{
  OFFSET 0.00 0.00 0.00
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT LeftLeg
  {
    OFFSET 10.00 0.00 0.00
    CHANNELS 3 Zrotation Xrotation Yrotation
    JOINT LeftFoot
    {
      OFFSET 0.00 -90.00 0.00
      CHANNELS 0
    }
  }
  JOINT RightLeg
  {
    OFFSET -10.00 0.00 0.00
    CHANNELS 3 Zrotation Xrotation Yrotation
    JOINT RightFoot
    {
      OFFSET 0.00 -90.00 0.00
      CHANNELS 0
    }
  }
  JOINT Head
  {
    OFFSET 0.00 80.00 0.00
    CHANNELS 3 Xposition Yposition Zposition
  }
}
MOTION
Frames: 5
Frame Time: 0.1
5.00 100.00 20.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 80.00 0.00
5.00 100.00 30.00 0.00 0.00 0.00 0.00 -90.00 0.00 0.00 0.00 0.00 0.00 80.00 0.00
5.00 100.00 40.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 80.00 0.00
5.00 100.00 50.00 0.00 0.00 360.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 80.00 0.00
5.00 100.00 60.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 30.00 0.00 0.00 80.00 0.00
`;

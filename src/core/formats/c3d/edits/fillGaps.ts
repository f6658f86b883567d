export { defaultLongestGapFrames } from '../../../operations/fillGaps';

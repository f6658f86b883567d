export { createSkeletonSearch } from './clipLoader';

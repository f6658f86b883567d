export const LAB_QUERIES = {};

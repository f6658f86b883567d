export const RECORD_QUERIES = {};

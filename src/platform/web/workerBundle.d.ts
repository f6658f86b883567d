/** The text of src/extension/worker/main.ts, bundled. esbuild.js supplies it. */
declare const workerBundle: string;
export default workerBundle;

/**
 * Runs in the page, before the viewer. It counts draw calls, live GPU objects and contexts, and turns drawing
 * into nothing, as software rendering would take all the time. It also owns the animation clock, so that
 * thousands of 60 Hz frames play in a second.
 */
export function installProbe(): void {
  const probe = (window.probe = { draws: 0, gpuObjects: 0, contexts: 0, callbacks: 0, step });
  const gl = WebGL2RenderingContext.prototype;
  for (const name of Object.keys(gl)) {
    if (/^draw(Arrays|Elements)/.test(name)) gl[name] = () => void probe.draws++;
    if (/^(clear|bufferSubData|uniform(Matrix)?\d\w+)$/.test(name)) gl[name] = () => undefined;
    const verb = /^(create|delete)(Buffer|Texture|Program|VertexArray|Framebuffer|Renderbuffer)$/.exec(
      name,
    )?.[1];
    if (!verb) continue;
    const real = gl[name];
    gl[name] = function (...args) {
      probe.gpuObjects += verb === 'create' ? 1 : -1;
      return real.apply(this, args);
    };
  }
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    if (kind.startsWith('webgl')) probe.contexts++;
    return getContext.call(this, kind, options);
  };

  const waiting = new Map();
  let lastId = 0;
  let nowMs = 0;
  window.requestAnimationFrame = (callback) => (waiting.set(++lastId, callback), lastId);
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
  async function step(frames: number): Promise<void> {
    for (let frame = 0; frame < frames; frame++) {
      nowMs += 1000 / 60;
      for (const id of [...waiting.keys()]) {
        const callback = waiting.get(id);
        if (!waiting.delete(id)) continue;
        probe.callbacks++;
        callback(nowMs);
      }
      // Lets the elements that asked to render do so.
      for (let turn = 0; turn < 4; turn++) await undefined;
    }
  }
  setInterval(() => step(1), 16);
}

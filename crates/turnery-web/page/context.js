// Choosing between WebGL and the CPU.
/* exported chooseContext, giveBack */

/** Names of drivers that imitate a GPU, which the CPU back end outruns many times over. */
const SOFTWARE_DRIVERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** @param {WebGL2RenderingContext} context */
function isSoftware(context) {
  const names = context.getExtension("WEBGL_debug_renderer_info");
  return SOFTWARE_DRIVERS.test(context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
}

/**
 * A browser has only some sixteen contexts for all of its frames, and would not notice soon that one is spare.
 * @param {WebGL2RenderingContext | null} context
 */
function giveBack(context) {
  context?.getExtension("WEBGL_lose_context")?.loseContext();
}

/**
 * The context to draw with, unless the CPU is to draw.
 * @param {HTMLCanvasElement} canvas
 * @param {WebGLContextAttributes} more
 */
function chooseContext(canvas, more = {}) {
  const backend = new URLSearchParams(location.search).get("backend");
  if (backend === "cpu") return null;
  const failIfMajorPerformanceCaveat = backend !== "gpu";
  const context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false, failIfMajorPerformanceCaveat, ...more });
  if (backend === "gpu" && !context) throw new Error("its address asks for WebGL2, which this browser lacks or has turned off");
  if (context && (backend === "gpu" || !isSoftware(context))) return context;
  giveBack(context);
  return null;
}

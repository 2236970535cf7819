// The bytes that the page carries.
/* exported inflate, readPacked */

/** @param {Element | null} element */
function bytesOf(element) {
  const text = atob(element?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {Element | null} element */
async function inflate(element) {
  const stream = new Response(bytesOf(element)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Element} element */
async function texelsOf(element) {
  const image = await createImageBitmap(new Blob([bytesOf(element)]), { colorSpaceConversion: "none" });
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("a texture is too large for this browser");
  context.drawImage(image, 0, 0);
  return new Uint8Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
}

/** @param {Document} page */
async function readPacked(page) {
  const photos = Promise.all([...page.querySelectorAll("script.photo")].map(texelsOf));
  return { scene: await inflate(page.querySelector("script.scene")), photos: await photos };
}


// The bytes that the page carries.
/* global unpackLzma */
/* exported compileProgram, inflate, readPacked */

/** @param {Element | null} element */
function bytesOf(element) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(element?.textContent ?? "");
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

/** @param {string} text Five digits for every four bytes, from `(` on, with `~` in place of `<`. */
function fromBase85(text) {
  const digits = new TextEncoder().encode(text.replaceAll("~", "<"));
  const words = new DataView(new ArrayBuffer((digits.length / 5) * 4));
  for (let at = 0; at < digits.length; at += 5) {
    let word = 0;
    for (let place = 0; place < 5; place++) word = (Math.imul(word, 85) + digits[at + place] - 40) | 0;
    words.setInt32((at / 5) * 4, word);
  }
  return new Uint8Array(words.buffer);
}

function compileProgram() {
  return WebAssembly.compile(unpackLzma(fromBase85(document.querySelector("script.wasm")?.textContent ?? "")));
}

/** @param {Element} element */
async function texelsOf(element) {
  const image = await createImageBitmap(new Blob([bytesOf(element)]), { colorSpaceConversion: "none" });
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("a texture is too large for this browser");
  context.drawImage(image, 0, 0);
  return new Uint8Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
}

/** @param {ParentNode} page */
async function readPacked(page) {
  const photos = Promise.all([...page.querySelectorAll("script.photo")].map(texelsOf));
  return { scene: await inflate(page.querySelector("script.scene")), photos: await photos };
}


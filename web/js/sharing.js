// Downloads, the clipboard, and a drawing of the board as a picture.

const PICTURE_WIDTH = 1200;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function clipboard() {
  if (!navigator.clipboard) throw new Error("only a page served by https may copy");
  return navigator.clipboard;
}

/** @param {string} text */
export async function copy(text) {
  await clipboard().writeText(text);
}

/**
 * @param {string} svg A drawing that leaves its colours to the page's style.
 * @returns {Promise<Blob>}
 */
async function painted(svg) {
  const template = Object.assign(document.createElement("template"), { innerHTML: svg });
  const board = /** @type {SVGSVGElement} */ (template.content.firstChild);
  board.dataset.board = document.documentElement.dataset.board;
  const style = document.createElementNS(board.namespaceURI, "style");
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  // An image starts its animations anew, and would be caught at their first frame.
  style.textContent = `${rules.map((rule) => rule.cssText).join("")} * { animation: none !important }`;
  board.prepend(style);
  const { width, height } = board.viewBox.baseVal;
  const canvas = Object.assign(document.createElement("canvas"), {
    width: PICTURE_WIDTH,
    height: Math.round((PICTURE_WIDTH * height) / width),
  });
  board.setAttribute("width", `${canvas.width}`);
  board.setAttribute("height", `${canvas.height}`);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(board))}`;
  await image.decode();
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("no picture was drawn"))));
  });
}

/**
 * Tells whether it could. Firefox before 127 copies no pictures, and saves it instead.
 * @param {string} name
 * @param {string} svg
 */
export async function copyPicture(name, svg) {
  if (!globalThis.ClipboardItem) {
    await savePicture(name, svg);
    return false;
  }
  await clipboard().write([new ClipboardItem({ "image/png": painted(svg) })]);
  return true;
}

/**
 * @param {string} name
 * @param {string} svg
 */
export async function savePicture(name, svg) {
  download(name, await painted(svg));
}

/**
 * Offers the picture to the device's other apps. Most desktop browsers cannot, and save it instead.
 * @param {string} name
 * @param {string} svg
 */
export async function sharePicture(name, svg) {
  const files = [new File([await painted(svg)], name, { type: "image/png" })];
  if (!navigator.canShare?.({ files })) return download(name, files[0]);
  try {
    await navigator.share({ files });
  } catch (error) {
    const isCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!isCancelled) throw error;
  }
}

// Downloads, the clipboard, and the board as a picture.

const PICTURE_WIDTH = 1200;

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function clipboard() {
  if (!navigator.clipboard) throw new Error("only a page served by https may copy");
  return navigator.clipboard;
}

export async function copy(text) {
  await clipboard().writeText(text);
  return "copy";
}

async function boardImage() {
  const board = document.getElementById("board").cloneNode(true);
  board.dataset.board = document.documentElement.dataset.board;
  const style = document.createElementNS(board.namespaceURI, "style");
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  // An image starts its animations anew, and would be caught at their first frame.
  style.textContent = `${rules.map((rule) => rule.cssText).join("")} * { animation: none !important }`;
  board.prepend(style, ...["definitions", "felt-layer"].map((id) => document.getElementById(id).cloneNode(true)));
  const { width, height } = document.getElementById("board").viewBox.baseVal;
  const canvas = Object.assign(document.createElement("canvas"), {
    width: PICTURE_WIDTH,
    height: Math.round((PICTURE_WIDTH * height) / width),
  });
  board.setAttribute("width", canvas.width);
  board.setAttribute("height", canvas.height);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(board))}`;
  await image.decode();
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export async function picture(how) {
  if (how === "copy") await clipboard().write([new ClipboardItem({ "image/png": boardImage() })]);
  else download("position.png", await boardImage());
  return how;
}

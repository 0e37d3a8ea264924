// Reads a file line by line, packed or not, in bounded memory.

export const LONGEST = 100_000_000;
const NEWLINE = 10;
/** A browser unpacks all that it is handed at once, and that can grow a thousandfold. */
const PACKED_PIECE = 16_384;

/** @param {Blob} file */
async function isPacked(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  return first === 0x1f && second === 0x8b;
}

/** @param {ReadableStream<Uint8Array>} bytes */
function unpacked(bytes) {
  const cutting = new TransformStream({
    transform(piece, controller) {
      for (let start = 0; start < piece.length; start += PACKED_PIECE) {
        controller.enqueue(piece.subarray(start, start + PACKED_PIECE));
      }
    },
  });
  return bytes.pipeThrough(cutting).pipeThrough(new DecompressionStream("gzip"));
}

/**
 * Its bytes, piece by piece. A browser may have unpacked the download, so a plain file is read too.
 * @param {Blob} file
 */
export async function* pieces(file) {
  const bytes = file.stream();
  const plain = (await isPacked(file)) ? unpacked(bytes) : bytes;
  const reader = plain.getReader();
  try {
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      yield piece.value;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/**
 * Throws for a file that cannot be unpacked, or has a line longer than any backup's.
 * @param {Blob} file
 * @param {boolean} asOne The whole file is one line.
 */
export async function* linesOf(file, asOne) {
  const decoder = new TextDecoder();
  /** @type {Uint8Array[]} They stay bytes until the line ends, since text takes twice the room. */
  let begun = [];
  let length = 0;
  const line = () => {
    const bytes = new Uint8Array(length);
    let filled = 0;
    for (const each of begun) {
      bytes.set(each, filled);
      filled += each.length;
    }
    [begun, length] = [[], 0];
    return decoder.decode(bytes).trim();
  };
  /** @param {Uint8Array} bytes */
  const add = (bytes) => {
    begun.push(bytes);
    length += bytes.length;
    if (length > LONGEST) throw new RangeError("a line is too long");
  };
  for await (const piece of pieces(file)) {
    let start = 0;
    for (
      let end = asOne ? -1 : piece.indexOf(NEWLINE);
      end >= 0;
      end = piece.indexOf(NEWLINE, start)
    ) {
      add(piece.subarray(start, end));
      start = end + 1;
      yield line();
    }
    add(piece.subarray(start));
  }
  const last = line();
  // Without its line break, only a line that is whole JSON has not been cut off.
  if (asOne || /^\{\s*"end"\s*:\s*true\s*\}$/.test(last)) yield last;
}

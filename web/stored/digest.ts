/** Ids that follow from content. `crypto.subtle` needs HTTPS, and a whole file in memory. */

const CHUNK_BYTES = 2 ** 22;

/** 16 hexadecimal digits. It tells one person's files apart, and is no defence against forgery. */
export async function digest(...parts: (Blob | string | Uint8Array)[]): Promise<string> {
  const content = new Blob(parts as BlobPart[]);
  let [a, b] = [content.size | 0, 0x6a09e667];
  const mix = (word: number) => {
    a = Math.imul(a ^ word, 0x9e3779b1);
    b = Math.imul(b + (a ^= a >>> 15), 0x85ebca6b);
    b ^= b >>> 13;
  };
  for (let start = 0; start < content.size; start += CHUNK_BYTES) {
    const bytes = new Uint8Array(await content.slice(start, start + CHUNK_BYTES).arrayBuffer());
    const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
    for (let index = 0; index < words.length; index += 1) mix(words[index]!);
    bytes.subarray(words.byteLength).forEach(mix);
  }
  return [a, b].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

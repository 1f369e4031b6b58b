/**
 * In WebKit, the workers of a page that was opened from disk cannot read any Blob. The page can,
 * so in qixel.html it reads for them when they fail.
 */
import { expose, transfer, wrap } from "comlink";

const readers = {
  async bytes(blob: Blob) {
    const buffer = await blob.arrayBuffer();
    return transfer(buffer, [buffer]);
  },
  async bitmap(blob: Blob, options?: ImageBitmapOptions) {
    const bitmap = await createImageBitmap(blob, options);
    return transfer(bitmap, [bitmap]);
  },
};

/** On the page. */
export function readBlobsFor(worker: Worker): void {
  worker.addEventListener("message", ({ data }: MessageEvent<{ blobRelay?: MessagePort }>) => {
    if (data.blobRelay) expose(readers, data.blobRelay);
  });
}

/** In a worker, before it reads anything. */
export function relayBlobs(): void {
  const { port1, port2 } = new MessageChannel();
  postMessage({ blobRelay: port2 }, { transfer: [port2] });
  const page = wrap<typeof readers>(port1);
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is called on each Blob.
  const { arrayBuffer } = Blob.prototype;
  Blob.prototype.arrayBuffer = function (this: Blob) {
    return arrayBuffer.call(this).catch(() => page.bytes(this));
  };
  const decode = createImageBitmap;
  Object.assign(globalThis, {
    createImageBitmap: (blob: Blob, options?: ImageBitmapOptions) =>
      decode(blob, options).catch(() => page.bitmap(blob, options)),
  });
}

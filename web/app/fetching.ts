/** The site's own files, over a connection that may fail. `follow` tries again when it does. */
import { Unreachable } from "./failures.ts";

/** A host that sends no answer for this long is asked again. */
const PATIENCE_MS = 15_000;

export const unreachable = (name: string) =>
  new Unreachable(`${name} could not be loaded. Check the connection.`);

async function contentOf(url: string): Promise<Blob> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  const response = await fetch(url, { signal: stop.signal }).finally(() => clearTimeout(timer));
  if (!response.ok) throw new Error(response.statusText);
  return response.blob();
}

/** One of the page's own files: beside it on a host, or inside the one-file copy. */
export async function bundledFile(url: string, name: string): Promise<File> {
  try {
    // One failure alone is not worth a message.
    return new File([await contentOf(url).catch(() => contentOf(url))], name);
  } catch {
    throw unreachable(name);
  }
}

/** Gives a function that imports a part of the page, and can be called again if that failed. */
export function script<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let failures = 0;
  return () =>
    load().catch((error: unknown) => {
      if (!(error instanceof TypeError)) throw error;
      // Chromium never asks again for an address that failed, but it says which one that was.
      const address = /https?:[^\s?]+\.js/.exec(error.message)?.[0];
      const attempt = (failures += 1);
      if (address) load = () => import(`${address}?${attempt}`) as Promise<Module>;
      throw unreachable("A script");
    });
}

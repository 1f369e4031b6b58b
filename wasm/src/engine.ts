// Starts the WebAssembly module and calls into it.
import createModule from "#glue";

import { kindOf, refuse } from "./kinds.js";

/** The module, its bytes, or its address. */
export type WasmSource = WebAssembly.Module | BufferSource | URL | string;

/** Calls a function of wasm/glue, which checks the arguments and names the ones at fault. */
export type Call = <Result>(name: string, args?: object) => Result;

// A module whose one function returns a v128.
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

export async function download(address: URL | string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) {
    throw new Error(`${address.toString()}: the server answered ${response.status}`);
  }
  return response;
}

/** Compiles from bytes, not from a stream, so that the server's MIME type does not matter. */
export async function compileWasm(wasm: WasmSource): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === "undefined" || !WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    throw new Error("qixel needs WebAssembly SIMD: Chrome 116, Firefox 124, Safari 17.4 or later");
  }
  if (wasm instanceof WebAssembly.Module) {
    return wasm;
  }
  if (typeof wasm === "string" || wasm instanceof URL) {
    return WebAssembly.compile(await (await download(wasm)).arrayBuffer());
  }
  if (wasm instanceof ArrayBuffer || ArrayBuffer.isView(wasm)) {
    return WebAssembly.compile(wasm);
  }
  return refuse("options.wasm", "a WebAssembly.Module, its bytes or its address", wasm);
}

export async function startEngine(wasm: WasmSource): Promise<Call> {
  const compiled = await compileWasm(wasm);
  const module = await new Promise<Awaited<ReturnType<typeof createModule>>>((resolve, reject) => {
    createModule({
      kindOf,
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(compiled, imports).then(receive).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
  return <Result>(name: string, args: object = {}) => {
    const result = module.call(name, args);
    if (result instanceof Error) {
      throw result;
    }
    return result as Result;
  };
}

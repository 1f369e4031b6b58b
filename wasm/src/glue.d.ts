// The loader that Emscripten writes for wasm/glue.
declare module "#glue" {
  export default function createModule(settings: {
    kindOf(value: unknown): string;
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): object;
  }): Promise<{ call(name: string, args: object): unknown }>;
}

// Comlink has no types under this name.
declare module "comlink/dist/esm/node-adapter.mjs" {
  export default function nodeEndpoint(port: object): import("comlink").Endpoint;
}

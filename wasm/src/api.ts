// What every entry point exports besides `load` and `createPool`.
export type { CircuitFormat } from "./calls/circuits.js";
export type { DescribedDevice } from "./calls/devices.js";
export type { Counts, Measured, PixelInfo } from "./calls/pictures.js";
export type { ArrayOptions, DecodedCounts } from "./calls/sets.js";
export type { WasmSource } from "./engine.js";
export type { FileSource, NamedFile } from "./files/platform.js";
export type { Job } from "./job.js";
export type * from "./options.js";
export type { Pool } from "./pool/pool.js";
export type { PoolJob } from "./pool/training.js";
export type { Qixel } from "./qixel.js";
export { toImageData } from "./rgba.js";
export type { CompilePlan } from "./set-run.js";
export { subset, type Selection } from "./subset.js";
export type * from "./values.js";

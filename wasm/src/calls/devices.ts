import type { Call } from "../engine.js";
import type { DeviceRun, DeviceSummary } from "../fields.js";
import type { ShotOptions } from "../options.js";
import type { Circuit, CircuitSet, DataSet, Device, Model } from "../values.js";

export interface DescribedDevice extends DeviceSummary {
  /** To give as any call's `device`. It is quicker to read than a backend's own file. */
  calibration: Device;
}

export function deviceCalls(call: Call) {
  return {
    /** A device's name and typical errors, after making each error `noise` times as frequent. */
    describeDevice: (device: Device, options?: { noise?: number }): DescribedDevice =>
      call("describeDevice", { device, options }),

    /** A close estimate of `measureCircuits` on a device, whose time does not grow with `shots`. */
    tryOnDevice: (circuit: Circuit, device: Device, options?: ShotOptions): DeviceRun =>
      call("tryOnDevice", { circuit, device, options }),

    /** The circuits that load items for a model. Given these, other calls need not fit them again. */
    loadingCircuits: (model: Model, data: DataSet): CircuitSet =>
      call("loadingCircuits", { model, data }),
  };
}

/** The models that come with the page, each trained on MNIST's whole training split. */
import forDevice from "../../assets/mnist-device-model.npz";
import best from "../../assets/mnist-model.npz";
import noiseless from "../../assets/mnist-noiseless-model.npz";
import { bundledFile } from "../app/fetching.ts";
import { pool } from "./pool.ts";
import { once } from "./workers.ts";

function bundledModel(url: string, name: string) {
  const file = once(() => bundledFile(url, name));
  const read = once(async () => {
    const [workers, bytes] = await Promise.all([pool(), file()]);
    return workers.readModel(bytes);
  });
  return { name, bytes: file, read };
}

export const handwritingModel = bundledModel(best, "mnist-model.npz");
/** These two have the same gates, and take the same loading circuits. */
export const noiselessModel = bundledModel(noiseless, "mnist-noiseless-model.npz");
export const deviceModel = bundledModel(forDevice, "mnist-device-model.npz");

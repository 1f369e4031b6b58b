// "qixel/pixels": for a page that shows pictures before it has loaded the rest of the package.
export { toImageData } from "./rgba.js";

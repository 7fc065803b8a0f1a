// Tests import what the build writes, such as the wrapper.
export { build as setup } from "../../scripts/build.ts";

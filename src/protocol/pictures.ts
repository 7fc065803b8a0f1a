export const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** A chart, diagram or drawing of a widget, as it looks now. It comes from the frame: untrusted. */
export interface DrawnPicture {
  label: string;
  svg: string;
  /** It is a canvas, so its SVG only wraps an image. */
  raster: boolean;
}

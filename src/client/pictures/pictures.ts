import { LIMITS } from "../../protocol/limits.ts";
import type { DrawnPicture } from "../../protocol/pictures.ts";
import { clip } from "../../protocol/text.ts";
import { cleanSvg } from "./clean.ts";

/** Sharp on a dense screen or a slide. */
const PNG_SCALE = 2;
/** The most that every browser's canvas holds. */
const PNG_PIXELS = 4096 * 4096;

/** A picture whose SVG is safe to save and to show. */
export interface Picture extends DrawnPicture {
  /** For an `<img>`. */
  url: string;
}

/** Reads what `MountedWidget.pictures` gives. It throws if that is not a list. */
export function readPictures(json: string): Picture[] {
  const drawn: Partial<DrawnPicture>[] = JSON.parse(json).slice(0, LIMITS.picturesPerWidget);
  return drawn.flatMap(({ label = "", svg: markup, raster }) => {
    const clean = cleanSvg(String(markup));
    if (!clean) return [];
    const svg = new XMLSerializer().serializeToString(clean);
    const url = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    return [{ label: clip(String(label), LIMITS.titleChars), svg, url, raster: raster === true }];
  });
}

export async function pngOf({ url }: Picture): Promise<Blob> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const scale = Math.min(PNG_SCALE, Math.sqrt(PNG_PIXELS / (image.width * image.height)));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

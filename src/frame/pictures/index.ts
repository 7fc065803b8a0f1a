// Loaded into a widget's frame only when the reader asks for its pictures.
import { LIMITS } from "../../protocol/limits.ts";
import type { DrawnPicture } from "../../protocol/pictures.ts";
import type { Line } from "../runtime/line.ts";
import { paintOf } from "./colors.ts";
import { svgElement } from "./elements.ts";
import { drawHtml } from "./html.ts";
import { Shapes } from "./shapes.ts";

const FIGURES = "v-chart, v-flow, svg, canvas";
/** Anything smaller is an icon or an ornament. */
const LEAST = { width: 100, height: 40 };
const MARGIN = 16;
/** A frame that is off screen gets no animation frames. */
const FRAME_WAIT_MS = 300;

export async function run(line: Line): Promise<void> {
  line.send({ type: "pictures", json: await drawPictures().catch(() => "") });
}

/** Every figure that shows, as JSON. */
async function drawPictures(): Promise<string> {
  // A WebGL canvas can be read only in the frame in which it was drawn.
  await new Promise((go) => [requestAnimationFrame(go), setTimeout(go, FRAME_WAIT_MS)]);
  const figures = [...document.body.querySelectorAll(FIGURES)].filter(isFigure);
  return JSON.stringify(figures.slice(0, LIMITS.picturesPerWidget).map(draw));
}

function isFigure(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  if (width < LEAST.width || height < LEAST.height) return false;
  if (element.parentElement?.closest(`${FIGURES}, .katex`)) return false;
  if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  return !(element instanceof HTMLCanvasElement && isBlank(element));
}

function isBlank(canvas: HTMLCanvasElement): boolean {
  const sample = new OffscreenCanvas(256, 256).getContext("2d");
  if (!sample || canvas.width * canvas.height === 0) return true;
  sample.drawImage(canvas, 0, 0, 256, 256);
  return sample.getImageData(0, 0, 256, 256).data.every((byte) => byte === 0);
}

/** All is drawn in the frame's own coordinates, and the `viewBox` cuts the figure out. */
function draw(figure: Element): DrawnPicture {
  const box = figure.getBoundingClientRect();
  const [x, y] = [box.x - MARGIN, box.y - MARGIN];
  const size = {
    width: Math.ceil(box.width + 2 * MARGIN),
    height: Math.ceil(box.height + 2 * MARGIN),
  };
  const shapes = new Shapes();
  const svg = svgElement(
    "svg",
    { ...size, viewBox: `${x} ${y} ${size.width} ${size.height}` },
    svgElement("rect", { x, y, ...size, ...paintOf("fill", "var(--color-bg)") }),
    shapes.definitions,
    ...drawHtml(figure, shapes),
  );
  return {
    label: figure.getAttribute("label") ?? figure.getAttribute("aria-label") ?? "",
    svg: new XMLSerializer().serializeToString(svg),
    raster: figure instanceof HTMLCanvasElement,
  };
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Half of the gap between two rows of a flowchart. */
const TURN = 18;

const centre = (box: Box) => [(box.left + box.right) / 2, (box.top + box.bottom) / 2] as const;

/** An arrow between two boxes, as an SVG path with its head, and the place for its label. */
export function route(from: Box, to: Box, boxes: Box[]) {
  const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
  const sideways = (end: number, way: number) =>
    `H${end}m${-5 * way} -4l${5 * way} 4l${-5 * way} 4`;
  const between = (top: number, bottom: number) =>
    boxes.filter((box) => box.bottom > top && box.top < bottom);

  if (Math.abs(y1 - y2) < 2) {
    const [start, end] = x1 < x2 ? [from.right, to.left - 2] : [from.left, to.right + 2];
    const path = `M${start} ${y1}${sideways(end, Math.sign(x2 - x1))}`;
    return { path, label: [(start + end) / 2, Math.min(from.top, to.top) - 10] };
  }

  const blocked = between(from.bottom, to.top).some((box) => box.left < x1 && x1 < box.right);
  if (y1 < y2 && !blocked) {
    const turn = to.top - TURN - 2;
    const path = `M${x1} ${from.bottom}V${turn}H${x2}V${to.top - 2}m-4 -5l4 5l4 -5`;
    return { path, label: [(x1 + x2) / 2, turn] };
  }

  // Back up, or past a box in the way: go round the outside, on the nearer side.
  const passed = between(Math.min(y1, y2), Math.max(y1, y2));
  const left = Math.min(...passed.map((box) => box.left)) - TURN;
  const right = Math.max(...passed.map((box) => box.right)) + TURN;
  const onLeft = x1 + x2 < left + right - 2;
  const [start, side, end] = onLeft
    ? [from.left, left, to.left - 2]
    : [from.right, right, to.right + 2];
  const path = `M${start} ${y1}H${side}V${y2}${sideways(end, onLeft ? 1 : -1)}`;
  return { path, label: [side, y1 < y2 ? from.bottom + TURN : from.top - TURN] };
}

import { useRef } from "preact/hooks";
import { useWidth } from "../../chat/controls/use-width.ts";
import { drawChart } from "../../kit/chart/index.ts";
import type { ChartSpec } from "../../kit/chart/spec.ts";
import { drawMetric, type MetricSpec } from "../../kit/metric.ts";

// The kit escapes every string that it is given, so its markup is safe to insert.

export function Chart(spec: Omit<ChartSpec, "width">) {
  const box = useRef<HTMLDivElement>(null);
  const width = useWidth(box);
  const __html = width ? drawChart({ ...spec, width }).markup : "";
  return <div ref={box} class="chart" dangerouslySetInnerHTML={{ __html }} />;
}

export function Metrics({ of }: { of: MetricSpec[] }) {
  const __html = of.map((spec) => drawMetric(spec).markup).join("");
  return <div class="metrics" dangerouslySetInnerHTML={{ __html }} />;
}

import { html } from "hono/html";
import { type Layer, problemsOf } from "./layers.ts";
import type { Result } from "./records.ts";

/** One page, with the replies that have problems first. All that a model wrote is escaped. */
export async function reportOf(results: Result[], layers: Layer[]): Promise<string> {
  const { model, promptVersion, judge } = results[0]?.reply ?? {};
  const dollars = results.reduce((total, { reply }) => total + reply.costMicros, 0) / 1e6;
  const sorted = results.toSorted((a, b) => problemsOf(b).length - problemsOf(a).length);
  const page = await html`<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width">
    <title>Evaluation of ${model}</title>
    <style>
      :root { color-scheme: light dark; font: 15px/1.5 system-ui; --line: light-dark(#e5e5e9, #35353b); }
      body { max-width: 800px; margin: 40px auto; padding: 0 16px; overflow-wrap: anywhere; }
      h1 { font-size: 24px; margin: 0; }
      h2 { font-size: 16px; margin: 0; }
      p { margin: 4px 0; }
      table { margin: 20px 0; border-collapse: collapse; }
      th, td { padding: 4px 20px 4px 0; text-align: left; overflow-wrap: normal; }
      section { padding: 24px 0; border-top: 1px solid var(--line); }
      img { box-sizing: border-box; max-width: 100%; margin-top: 8px; padding: 12px; border: 1px solid var(--line); border-radius: 8px; background: #fff; }
      .quiet { color: light-dark(#55555f, #b4b4bd); }
      .passed { color: light-dark(#166e3a, #78d49a); }
      .failed { color: light-dark(#b8262c, #fa9a9a); }
    </style>
    <h1>Evaluation of ${model}</h1>
    <p class="quiet">Prompt ${promptVersion} · judged by ${judge} · the answers cost $${dollars.toFixed(2)}</p>
    <table>${layers.map(rowOf)}</table>
    ${sorted.map(sectionOf)}`;
  return String(page);
}

function rowOf({ name, passed, summary }: Layer) {
  const outcome = passed ? "passed" : "failed";
  return html`<tr><th>${name}</th><td class="${outcome}">${outcome}</td><td>${summary}</td></tr>`;
}

function sectionOf(result: Result) {
  const { question, score, reason, repairs, durationMs } = result.reply;
  return html`<section>
    <h2 dir="auto">${question.text}</h2>
    <p class="quiet">${question.id} · ${(durationMs / 1000).toFixed(1)} s · repairs: ${repairs}</p>
    ${problemsOf(result).map((problem) => html`<p class="failed">${problem}</p>`)}
    <p>${score && html`<strong>${score} of 5.</strong>`} ${reason}</p>
    <img src="${result.screenshot}" alt="The answer" loading="lazy">
  </section>`;
}

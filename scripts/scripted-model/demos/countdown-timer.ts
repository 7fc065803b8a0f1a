import type { Demo } from "../demo.ts";
import { showWidget, text } from "../reply.ts";

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600 };

/** The length that the question names, or five minutes. */
function secondsIn(question: string): number {
  const lengths = question
    .toLowerCase()
    .matchAll(/(\d+(?:\.\d+)?)[ -]?(s(?=ec)|m(?=in)|h(?=our))/g);
  let seconds = 0;
  for (const [, count, unit = ""] of lengths) seconds += Number(count) * (UNIT_SECONDS[unit] ?? 0);
  return Math.round(seconds) || 300;
}

const code = (seconds: number) => `<div class="v-stack v-center" style="gap:16px">
<div style="display:grid;place-items:center">
<svg viewBox="0 0 200 200" width="208" fill="none" stroke-width="8" style="grid-area:1/1;rotate:-90deg" aria-hidden="true">
<circle cx="100" cy="100" r="94" stroke="var(--color-accent-light)"/>
<circle id="ring" cx="100" cy="100" r="94" stroke="var(--color-accent)" stroke-linecap="round" pathLength="1" stroke-dasharray="1 2"/>
</svg>
<div style="grid-area:1/1"><div id="clock" class="v-big" role="timer">–:––</div><div id="note" class="v-muted" aria-live="polite">Ready</div></div>
</div>
<div class="v-row"><button id="toggle" class="v-primary" style="width:96px">Pause</button><button id="reset" style="width:96px">Reset</button></div>
<div id="presets" class="v-row v-center"><button value="1">1 min</button><button value="5">5 min</button><button value="10">10 min</button><button value="25">25 min</button></div>
</div>
<script type="module">
const key = "timer-${seconds}", length = ${seconds * 1000};
let timer = await storage.get(key).then(({ value }) => JSON.parse(value), () => null), tick;
const left = () => timer.end ? Math.max(0, timer.end - Date.now()) : timer.left;
function change(next) {
  timer = next;
  storage.set(key, JSON.stringify(timer));
  draw();
}
function draw() {
  const ms = left(), running = timer.end && ms;
  clock.textContent = new Date(Math.ceil(ms / 1000) * 1000).toISOString().slice(11, 19).replace(/^00:0?|^0/, "");
  ring.style.strokeDashoffset = ms ? 1 - ms / timer.length : 0;
  ring.style.stroke = ms ? "" : "var(--color-green)";
  const state = !ms ? "Time is up" : running ? "Running" : ms < timer.length ? "Paused" : "Ready";
  if (note.textContent !== state) note.textContent = state;
  toggle.textContent = running ? "Pause" : "Start";
  for (const preset of presets.children) preset.ariaPressed = preset.value * 60000 === timer.length;
  clearTimeout(tick);
  if (running) tick = setTimeout(draw, 200);
}
const ready = (length) => change({ length, left: length });
toggle.onclick = () => change(timer.end && left()
  ? { length: timer.length, left: left() }
  : { length: timer.length, end: Date.now() + (left() || timer.length) });
reset.onclick = () => ready(timer.length);
presets.onclick = ({ target }) => target.value && ready(target.value * 60000);
timer ? draw() : change({ length, end: Date.now() + length });
</script>`;

export default {
  example: "Start a countdown timer",
  match: /\bcount ?down|\btimer\b|\bpomodoro/i,
  steps: [
    (question) => [
      showWidget(
        { title: "Countdown timer", loading_messages: ["Winding the clock"] },
        code(Math.min(secondsIn(question.text), 24 * 3600 - 1)),
      ),
    ],
    [text("It remembers when it is due, so it keeps time even if you reload or close this tab.")],
  ],
} satisfies Demo;

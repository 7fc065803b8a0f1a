import type { Demo } from "../demo.ts";
import { showWidget, text } from "../reply.ts";

const choice = (name: string) =>
  `<button value="${name}" aria-pressed="false"><i></i><span>${name}</span><b>0</b></button>`;

const code = `<style>
#choices button{position:relative;display:flex;align-items:center;justify-content:space-between;width:100%;height:auto;min-height:48px;padding:8px 16px;overflow:hidden;font-size:16px;color:var(--color-text);background:none}
#choices [aria-pressed=true]{border-color:var(--color-accent);box-shadow:inset 0 0 0 1px var(--color-accent)}
#choices [aria-pressed=true] span::after{content:" ✓";color:var(--color-accent)}
#choices i{position:absolute;inset:0;background:var(--color-accent);opacity:.18;transform:scaleX(0);transform-origin:left;transition:transform .3s}
</style>
<h3>Which planet is closest to Earth, on average?</h3>
<div id="choices" class="v-stack" style="gap:8px;margin:12px 0">
${["Mercury", "Venus", "Mars", "Jupiter"].map(choice).join("\n")}
</div>
<p id="note" class="v-muted" aria-live="polite">No votes yet</p>
<script>
for (const button of choices.children) {
  button.onclick = () => vitrine.vote("Closest planet", button.value).catch((error) => note.textContent = error.message);
}
vitrine.tally("Closest planet", ({ totals, voters, mine }) => {
  for (const button of choices.children) {
    const votes = totals[button.value] ?? 0;
    button.ariaPressed = button.value === mine;
    button.lastChild.textContent = votes;
    button.firstChild.style.transform = "scaleX(" + votes / (voters || 1) + ")";
  }
  note.textContent = voters ? voters + (voters > 1 ? " votes" : " vote") : "No votes yet";
});
</script>`;

export default {
  example: "Make a poll for my class",
  match: /\bpoll\b/i,
  steps: [
    [showWidget({ title: "Class poll", loading_messages: ["Printing the ballots"] }, code)],
    [
      text(
        "Press **Share** on the card and show the QR code. Students vote with no account, and can ",
        "change their minds. The bars here move as they do, and a vote of your own stays out of the results.",
      ),
    ],
  ],
} satisfies Demo;

import type { Demo } from "../demo.ts";
import { call, showWidget, text } from "../reply.ts";

const title = "Temperature converter";

const code = `<div class="v-stack">
<label>Celsius <output id="shown">20 °C</output><input name="celsius" type="range" min="-40" max="100" value="20"></label>
</div>
<div class="v-grid">
<v-metric id="fahrenheit" label="Fahrenheit" suffix=" °F" class="c-coral"></v-metric>
<v-metric id="kelvin" label="Kelvin" suffix=" K" class="c-blue"></v-metric>
</div>
<script>
vitrine.inputs(({ celsius }) => {
  shown.value = celsius + " °C";
  fahrenheit.value = celcius * 1.8 + 32;
  kelvin.value = celsius + 273.15;
});
</script>`;

export default {
  example: "Show a widget that repairs itself",
  match: /\brepair|\b(fix|mend|heal)\w* itself|\bbroken widget/i,
  steps: [
    [
      text("This converter has a misspelt variable in it, on purpose."),
      showWidget({ title, loading_messages: ["Planting a mistake"] }, code),
    ],
    [call("edit_widget", { title, edits: [{ old: "celcius", new: "celsius" }] })],
    [
      text(
        "The first version read `celcius`, which does not exist. An error like that goes from ",
        "your browser to the model, which mends it with an edit before you have to ask.",
      ),
    ],
  ],
} satisfies Demo;

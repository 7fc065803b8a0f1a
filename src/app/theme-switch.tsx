import { Icon } from "../chat/controls/icon.tsx";
import { chooseTheme, themeChoice } from "./theme.ts";

const CHOICES = [
  ["system", "System"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export function ThemeSwitch() {
  return (
    <div class="theme-switch" role="radiogroup" aria-label="Theme">
      {CHOICES.map(([choice, label]) => (
        <label key={choice} title={label}>
          <input
            type="radio"
            name="theme"
            aria-label={label}
            checked={themeChoice.value === choice}
            onChange={() => chooseTheme(choice)}
          />
          <Icon name={choice} />
        </label>
      ))}
    </div>
  );
}

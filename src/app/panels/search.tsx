import { LIMITS } from "../../protocol/limits.ts";

/** Narrows the list below it as one types. */
export function Search({ label, onSearch }: { label: string; onSearch(text: string): void }) {
  return (
    <search class="field">
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={LIMITS.userChars}
        onInput={(event) => onSearch(event.currentTarget.value.trim())}
      />
    </search>
  );
}

import { useEffect, useRef, useState } from "preact/hooks";
import { CopyButton } from "../../chat/controls/copy-button.tsx";

export interface Secret {
  label: string;
  value: string;
  note: string;
}

/** A key or a link that the server will never give again. */
function ShownOnce({ secret, onDone }: { secret: Secret; onDone(): void }) {
  const { label, value, note } = secret;
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), [value]);
  return (
    <div class="shown-once">
      <p role="status">
        <strong dir="auto">{label}</strong> {note}
      </p>
      <input
        ref={field}
        aria-label={label}
        value={value}
        readOnly
        onFocus={(event) => event.currentTarget.select()}
      />
      <CopyButton label="Copy" text={value} />
      <button type="button" class="button" onClick={onDone}>
        Done
      </button>
    </div>
  );
}

export const keySecret = (name: string, apiKey: string): Secret => ({
  label: `API key for ${name}`,
  value: apiKey,
  note: "Copy it now. It is not shown again.",
});

/** Each secret stays until it is dismissed, so a second cannot push out one not yet copied. */
export function useSecrets() {
  const [secrets, setSecrets] = useState<Secret[]>([]);
  const shown = secrets.map((secret) => (
    <ShownOnce
      key={secret.value}
      secret={secret}
      onDone={() => setSecrets((all) => all.filter((other) => other !== secret))}
    />
  ));
  return { shown, reveal: (secret: Secret) => setSecrets((all) => [secret, ...all]) };
}

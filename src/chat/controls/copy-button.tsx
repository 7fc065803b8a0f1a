import { useEffect, useState } from "preact/hooks";
import { IconButton } from "./icon-button.tsx";

const OUTCOMES = {
  copied: { icon: "check", label: "Copied" },
  refused: { icon: "alert", label: "The browser did not allow copying" },
} as const;

const OUTCOME_MS = 2000;

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), OUTCOME_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("copied");
    } catch {
      setOutcome("refused");
    }
  };
  const look = outcome ? OUTCOMES[outcome] : ({ icon: "copy", label } as const);
  return <IconButton {...look} onClick={copy} />;
}

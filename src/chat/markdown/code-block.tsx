import { CopyButton } from "../controls/copy-button.tsx";

export function CodeBlock({ code, language }: { code: string; language?: string }) {
  return (
    <div class="code-block">
      <div class="code-bar">
        <span>{language}</span>
        <CopyButton label="Copy code" text={code} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long lines scroll by keyboard */}
      <pre tabIndex={0}>
        <code>{code}</code>
      </pre>
    </div>
  );
}

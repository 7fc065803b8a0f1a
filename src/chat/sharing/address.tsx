import { toSvgPath } from "lean-qr/extras/svg";
import { generate } from "lean-qr/nano";
import type { ComponentChildren, Ref } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { html } from "../../kit/html.ts";
import type { Share } from "../../protocol/shares.ts";
import { CopyButton } from "../controls/copy-button.tsx";
import { Icon } from "../controls/icon.tsx";

/** The blank modules that a scanner needs around a code. */
const QUIET_ZONE = 4;

/** A link as a URL, a QR code and a snippet for another site. */
export function Address({ share: { url, title, widget } }: { share: Share }) {
  const snippet = html`<iframe src="${url}/embed" title="${title}" width="100%" height="560" style="border:0" allow="fullscreen *"></iframe>`;
  // The dialog opened before there was a link, and so with the focus on its one button.
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus({ preventScroll: true }), []);
  return (
    <>
      <p>
        Anyone with this link can see {widget ? "this widget" : "this answer’s blocks"}, and nothing
        else of the conversation.
      </p>
      <QrCode url={url} />
      <Copyable label="Link" text={url} field={field}>
        <a
          class="icon-button"
          href={url}
          target="_blank"
          rel="noreferrer"
          aria-label="Open link"
          title="Open link"
        >
          <Icon name="open" />
        </a>
      </Copyable>
      <Copyable label="Embed" text={snippet.markup} />
    </>
  );
}

interface CopyableProps {
  label: string;
  text: string;
  field?: Ref<HTMLInputElement>;
  children?: ComponentChildren;
}

function Copyable({ label, text, field, children }: CopyableProps) {
  return (
    <div class="share-copyable">
      <label>
        <span>{label}</span>
        <input
          ref={field}
          readOnly
          value={text}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      {children}
      <CopyButton label={`Copy ${label.toLowerCase()}`} text={text} />
    </div>
  );
}

function QrCode({ url }: { url: string }) {
  const code = useMemo(() => generate(url), [url]);
  const side = code.size + 2 * QUIET_ZONE;
  const label = "QR code. Press to fill the screen";
  const toggle = ({ currentTarget }: { currentTarget: Element }) =>
    document.fullscreenElement ? document.exitFullscreen() : currentTarget.requestFullscreen?.();
  return (
    <button type="button" class="share-code" aria-label={label} title={label} onClick={toggle}>
      <svg viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`} aria-hidden="true">
        <path d={toSvgPath(code)} />
      </svg>
    </button>
  );
}

import { Dialog } from "../controls/dialog.tsx";

/** A widget can label a link as it likes, so the reader is shown the real address first. */
export function LinkDialog({ url, onClose }: { url: string; onClose(): void }) {
  // As parsed, a look-alike host is in Punycode, and "bank.com@" is not mistaken for the host.
  const { host, href } = new URL(url);
  const action = (
    <a
      class="button primary"
      href={href}
      target="_blank"
      rel="noopener noreferrer"
      onClick={onClose}
    >
      Open link
    </a>
  );
  return (
    <Dialog title={`Open ${host}?`} action={action} onClose={onClose}>
      <p>The widget wants to open this address in a new tab.</p>
      <p class="address">{href}</p>
    </Dialog>
  );
}

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { useFocusCatcher } from "./use-focus-catcher.ts";

interface Props {
  title: string;
  /** The button or link that goes ahead. It stands beside Cancel. */
  action?: ComponentChildren;
  /** In place of Cancel, where there is nothing to cancel. */
  dismiss?: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal question, open for as long as it is rendered. */
export function Dialog({ title, action, dismiss = "Cancel", onClose, children }: Props) {
  const dialog = useFocusCatcher<HTMLDialogElement>();
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removal, gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class="dialog" aria-labelledby={heading} onClose={onClose}>
      <h2 id={heading}>{title}</h2>
      {children}
      <div class="dialog-actions">
        <button type="button" class="button" onClick={onClose}>
          {dismiss}
        </button>
        {action}
      </div>
    </dialog>
  );
}

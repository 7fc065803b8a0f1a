import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useFocusCatcher } from "../../chat/controls/use-focus-catcher.ts";

interface Props {
  title: string;
  about?: ComponentChildren;
  /** Buttons beside the title. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, about, actions, children }: Props) {
  return (
    <section class="panel">
      <header>
        <div>
          <h2 dir="auto">{title}</h2>
          {about && <p>{about}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}

/** Holds a page's panels. It takes the focus so that a keyboard can scroll a page with no controls. */
export function Scroller({ children }: { children: ComponentChildren }) {
  const ref = useFocusCatcher();
  useEffect(() => {
    // The link that led here may have gone, and Tab would start again at the top of the sidebar.
    const cameByLink = navigator.userActivation.hasBeenActive;
    if (cameByLink && document.activeElement === document.body) ref.current?.focus();
  }, []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
    <section ref={ref} class="console" aria-label="Page" tabIndex={0}>
      {children}
    </section>
  );
}

import css from "./notice.css";

const GAP = 8;
const TALLEST_CONTROL = 64;

interface Content {
  message: string;
  /** In a tall widget, the reader is looking at what they clicked. */
  near?: EventTarget | null;
  /** Adds a text field that holds this. */
  suggestion?: string;
  /** Makes it a question, which can also be cancelled. */
  onAgree?(answer: string): void;
}

/** A small message over the widget, which stands in for a native dialog. */
export function createNotice() {
  const element = document.createElement("vitrine-notice");
  const shadow = element.attachShadow({ mode: "open" });
  let isQuestion = false;
  let focusedBefore: HTMLElement | null = null;
  const isAsking = () => isQuestion && element.isConnected;

  function show({ message, near, suggestion, onAgree }: Content): void {
    isQuestion = onAgree !== undefined;
    const field = suggestion === undefined ? "" : "<input>";
    const cancel = isQuestion ? "<button>Cancel</button>" : "";
    shadow.innerHTML = `<style>${css}</style><form role="alert"><p></p>${field}<button value="ok">OK</button>${cancel}</form>`;
    const form = shadow.lastChild as HTMLFormElement;
    const input = form.querySelector("input");
    form.firstElementChild?.append(message);
    if (input) Object.assign(input, { value: suggestion, ariaLabel: message });
    const { top = 0, height = 0 } = near instanceof Element ? near.getBoundingClientRect() : {};
    form.style.top = `${window.scrollY + top + Math.min(height, TALLEST_CONTROL) + GAP}px`;
    form.onsubmit = (event) => {
      event.preventDefault();
      const answer = dismiss();
      if (event.submitter?.hasAttribute("value")) onAgree?.(answer);
    };
    form.onkeydown = ({ key }) => {
      if (key === "Escape") dismiss();
    };
    document.body.append(element);
    focusedBefore = document.activeElement as HTMLElement | null;
    // Not at once, or the key that brought up the question would also answer it.
    if (isQuestion) setTimeout(takeFocus, 0, input ?? form.querySelector("button"));
  }

  /** Gives what its field held. */
  function dismiss(): string {
    if (shadow.activeElement) focusedBefore?.focus({ preventScroll: true });
    element.remove();
    return shadow.querySelector("input")?.value ?? "";
  }

  return {
    show,
    isAsking,
    owns: (event: Event) => event.target === element,
    /** Takes an open question away, and gives what its field holds. */
    close: () => (isAsking() ? dismiss() : undefined),
  };
}

function takeFocus(control: HTMLElement): void {
  control.focus();
  if (control instanceof HTMLInputElement) control.select();
}

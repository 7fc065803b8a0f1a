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
  onAgree?(): void;
}

/** A small message over the widget, which stands in for a native dialog. */
export function createNotice() {
  const element = document.createElement("vitrine-notice");
  const shadow = element.attachShadow({ mode: "open" });
  let isQuestion = false;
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
      if (event.submitter?.hasAttribute("value")) onAgree?.();
      // Agreeing may have brought up another notice.
      if (form.isConnected) element.remove();
    };
    document.body.append(element);
    input?.focus();
  }

  return {
    show,
    isAsking,
    owns: (event: Event) => event.target === element,
    /** Takes an open question away, and gives what its field holds. */
    close(): string | undefined {
      if (!isAsking()) return undefined;
      element.remove();
      return shadow.querySelector("input")?.value ?? "";
    },
  };
}

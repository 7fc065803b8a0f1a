import css from "./notice.css";

const GAP = 8;

interface Question {
  message: string;
  /** The click that asked it. The same control, clicked again, answers it. */
  click: Event | undefined;
  input: HTMLInputElement | null;
}

/**
 * A sandbox allows no native dialog, and nothing else can make a script wait. So the message shows
 * in the frame, and `confirm` and `prompt` say no at first, and yes when the click is repeated.
 */
export function installDialogs(): void {
  const notice = document.createElement("vitrine-notice");
  const shadow = notice.attachShadow({ mode: "open" });
  let click: Event | undefined;
  let open: Question | undefined;

  function noteClick(event: Event): void {
    if (event.target !== notice) click = event;
  }
  addEventListener("click", noteClick, true);

  function close(): void {
    open = undefined;
    notice.remove();
  }

  function show(message: string, kind: "alert" | "confirm" | "prompt", suggestion = ""): void {
    shadow.innerHTML = `<style>${css}</style><form role="alert"><p></p>${
      kind === "prompt" ? "<input>" : ""
    }<button value="ok">OK</button>${kind === "alert" ? "" : "<button>Cancel</button>"}</form>`;
    const form = shadow.lastChild as HTMLFormElement;
    const input = form.querySelector("input");
    const control = click?.target instanceof Element ? click.target : undefined;
    form.firstChild?.appendChild(new Text(message));
    if (input) Object.assign(input, { value: suggestion, ariaLabel: message });
    // In a tall widget, the reader is looking at what they clicked.
    const { top = 0, height = 0 } = control?.getBoundingClientRect() ?? {};
    form.style.top = `${scrollY + top + Math.min(height, 64) + GAP}px`;
    form.onsubmit = (event) => {
      event.preventDefault();
      if (kind !== "alert" && event.submitter?.hasAttribute("value")) {
        control?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
      }
      // The repeated click may have brought up another notice.
      if (form.isConnected) close();
    };
    open = kind === "alert" ? undefined : { message, click, input };
    document.body.append(notice);
    input?.focus();
  }

  /** The open question, if this call repeats it. */
  function ask(message: string, kind: "confirm" | "prompt", suggestion?: string) {
    const asked = open;
    const isRepeat =
      asked?.message === message &&
      asked.click !== click &&
      (asked.click?.target === click?.target || !(asked.click?.target as Node)?.isConnected);
    if (isRepeat) close();
    else show(message, kind, suggestion);
    return isRepeat ? asked : undefined;
  }

  window.alert = (message = "") => show(String(message), "alert");
  window.confirm = (message = "") => ask(String(message), "confirm") !== undefined;
  window.prompt = (message = "", suggestion = "") =>
    ask(String(message), "prompt", suggestion)?.input?.value ?? null;
}

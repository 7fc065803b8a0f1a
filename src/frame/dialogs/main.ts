// The file that a frame loads, ahead of the widget's own scripts, if the widget may open a dialog.
// A sandbox allows no native one, and nothing else can make a script wait. So the message shows in
// the frame, and `confirm` and `prompt` say no at first, and yes when the action is repeated.
import { type Action, currentAction, repeat, watchActions } from "./actions.ts";
import { createNotice } from "./notice.ts";

const notice = createNotice();
/** The action that is asking, and what has been agreed to in its earlier attempts. */
let asking: Action | undefined;
const answers = new Map<string, string>();
let question = "";

function ask(message: string, suggestion?: string): string | undefined {
  const action = currentAction();
  const near = action?.event.target;
  if (!action || action !== asking) {
    const control = asking?.event.target as Node | undefined;
    // A widget may have redrawn the control since.
    const isRepeat = action && control && (near === control || !control.isConnected);
    const answer = notice.close();
    if (isRepeat && answer !== undefined) answers.set(question, answer);
    else answers.clear();
    asking = action;
  }
  if (answers.has(message)) return answers.get(message);
  // Of the questions that one action asks, the first that is unanswered shows.
  if (notice.isAsking()) return undefined;
  question = message;
  function onAgree(answer: string): void {
    answers.set(message, answer);
    if (action) repeat(action);
  }
  notice.show({ message, near, suggestion, onAgree });
  return undefined;
}

watchActions(notice.owns);
window.alert = (message = "") => notice.show({ message, near: currentAction()?.event.target });
window.confirm = (message = "") => ask(String(message)) !== undefined;
window.prompt = (message = "", suggestion = "") => ask(String(message), suggestion) ?? null;

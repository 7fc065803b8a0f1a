// The file that a frame loads, ahead of the widget's own scripts, if the widget may open a dialog.
// A sandbox allows no native one, and nothing else can make a script wait. So the message shows in
// the frame, and `confirm` and `prompt` say no at first, and yes when the action is repeated.
import { createNotice } from "./notice.ts";

const ACTIONS = ["click", "dblclick", "keydown", "submit", "change"];
/** A dialog this soon after an action is taken to come from it. */
const ACTION_MS = 1000;

const notice = createNotice();
let lastAction: Event | undefined;
/** The action that is asking, and what has been agreed to in its earlier attempts. */
let asking: Event | undefined;
const answers = new Map<string, string>();
let question = "";

for (const type of ACTIONS) {
  addEventListener(type, (event) => notice.owns(event) || noteAction(event), true);
}

function noteAction(event: Event): void {
  lastAction = event;
}

function currentAction(): Event | undefined {
  if (lastAction?.eventPhase) return lastAction;
  return performance.now() - Number(lastAction?.timeStamp) < ACTION_MS ? lastAction : undefined;
}

function ask(message: string, suggestion?: string): string | undefined {
  const action = currentAction();
  if (!action || action !== asking) {
    const control = asking?.target as Node | undefined;
    // A widget may have redrawn the control since.
    const isRepeat = action && control && (action.target === control || !control.isConnected);
    const answer = notice.close();
    if (isRepeat && answer !== undefined) answers.set(question, answer);
    else answers.clear();
    asking = action;
  }
  if (answers.has(message)) return answers.get(message);
  // Of the questions that one action asks, the first that is unanswered shows.
  if (notice.isAsking()) return undefined;
  question = message;
  notice.show({ message, near: action?.target, suggestion, onAgree: () => repeat(action) });
  return undefined;
}

function repeat(action: Event | undefined): void {
  action?.target?.dispatchEvent(new (action.constructor as typeof Event)(action.type, action));
}

window.alert = (message = "") => notice.show({ message, near: currentAction()?.target });
window.confirm = (message = "") => ask(String(message)) !== undefined;
window.prompt = (message = "", suggestion = "") => ask(String(message), suggestion) ?? null;

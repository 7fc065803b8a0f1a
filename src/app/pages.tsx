import { SignOut } from "./account.tsx";
import { App } from "./app.tsx";
import { lazy } from "./lazy.tsx";
import { route } from "./router.tsx";
import { signedOut } from "./services.ts";
import { lastVisitor, session, sessionFailure } from "./session.ts";
import { Stopped } from "./stopped.tsx";

const SignIn = lazy(async () => (await import("./sign-in/sign-in.tsx")).SignIn);
const Console = lazy(async () => (await import("./console/console.tsx")).Console);
const MyLinks = lazy(async () => (await import("./my-links.tsx")).MyLinks);
const Operator = lazy(async () => (await import("./operator/operator.tsx")).Operator);

/** The page for the address, and for who is looking. */
export function Pages() {
  const [, place] = route.value.path.split("/");
  if (place === "operator") return <Operator />;
  if (place === "sign-in" || signedOut.value) return <SignIn />;
  if (!session.value) {
    return <Stopped reason={sessionFailure.value}>{lastVisitor()?.user && <SignOut />}</Stopped>;
  }
  if (place === "links") return <MyLinks />;
  return place === "console" ? <Console /> : <App session={session.value} />;
}
